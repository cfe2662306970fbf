package winnow.workflows.activity;

import java.time.LocalDate;
import java.util.List;

/**
 * The due dates whose lists one firing of the schedule must fetch, under {@code
 * calendar.lead_days}.
 */
public record DueDates(LocalDate firedOn, List<LocalDate> dates) {}
