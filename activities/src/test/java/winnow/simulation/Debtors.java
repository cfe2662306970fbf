package winnow.simulation;

import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import winnow.calendar.BusinessCalendar;
import winnow.entry.Feed;

/** Makes up the entries of lists: a few users, who owe a few debts, so that lists overlap. */
record Debtors(Settings settings, Dice dice, Clock time) {
  static final int USERS = 7;

  /** For a due date around the one whose list is sent today. */
  List<Debit> list(String name) {
    BusinessCalendar calendar = settings.policy.calendar();
    LocalDate due =
        calendar
            .dateOf(time.instant())
            .plusDays(calendar.leadDays() + dice.pick(List.of(-1, 0, 0, 0, 1)));
    int percentReferenced = dice.pick(List.of(0, 50, 100));
    List<Debit> debits = new ArrayList<>();
    for (int left = 1 + dice.below(6); left > 0; left--) {
      int user = dice.below(USERS);
      String reference = dice.pick(List.of("a", "b")) + (dice.chance(5) ? dice.below(USERS) : user);
      debits.add(
          new Debit(
              name + "." + left,
              user,
              dice.chance(percentReferenced) ? reference : null,
              cents(user),
              due,
              settings.businessDay(due, 0)));
    }
    return debits;
  }

  /** Now and then a source gives an amount 100 times too large, or zero. */
  private Integer cents(int user) {
    return settings.amounts
        ? Integer.valueOf((1001 + 111 * user) * (dice.chance(8) ? 100 : dice.chance(2) ? 0 : 1))
        : null;
  }

  static Feed feed(List<Debit> debits) {
    return debits.stream().map(Debit::json).toList()::forEach;
  }
}
