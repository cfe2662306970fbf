/** Business days, hours, lead days, holiday files and the schedule's cron line. */
package winnow.calendar;
