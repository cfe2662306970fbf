package winnow.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import winnow.ledger.db.Ledger;
import winnow.ledger.debt.DebtViews;
import winnow.ledger.query.UserRecord;
import winnow.ledger.report.ReportSnapshot;
import winnow.ledger.report.UnpaidDebt;
import winnow.workflows.DebtState;
import winnow.workflows.DebtView;
import winnow.workflows.UserId;
import winnow.workflows.format.Json;

/**
 * Checks that every view of a debt agrees: its JSON, the report, a user's record, and what a
 * receiver of {@code debts.changed} has heard. It also works out each state anew from the ledger's
 * rows.
 */
final class Views {
  private static final List<String> REFERENCES =
      IntStream.range(0, Debtors.USERS)
          .boxed()
          .flatMap(user -> Stream.of("a" + user, "b" + user))
          .toList();

  private record Stored(String reference, String outcome, String bank, boolean mayBeCharged) {}

  private final Map<String, DebtView> lastSeen = new HashMap<>();
  private final Map<String, JsonNode> heard = new HashMap<>();
  private final Ledger ledger;
  private final Handle tables;
  private final Billing billing;
  private long checkedAt;

  Views(Ledger ledger, Handle tables, Billing billing) {
    this.ledger = ledger;
    this.tables = tables;
    this.billing = billing;
  }

  void check() {
    long version = tables.select("SELECT version FROM control").mapTo(Long.class).one();
    if (version == checkedAt) {
      return;
    }
    checkedAt = version;
    List<Stored> rows =
        tables
            .select(
                "SELECT reference, stored, bank, may_be_charged FROM entry_now WHERE reference IS NOT NULL")
            .map(
                (row, context) ->
                    new Stored(
                        row.getString(1), row.getString(2), row.getString(3), row.getBoolean(4)))
            .list();
    Map<String, UnpaidDebt> reported = report();
    hear();
    List<DebtView> debts = DebtViews.of(ledger, REFERENCES);
    for (DebtView debt : debts) {
      String reference = debt.reference().strip();
      List<Stored> own = rows.stream().filter(row -> row.reference().equals(reference)).toList();
      checkVersion(lastSeen.put(reference, debt), debt);
      if (!billing.hasPurged) {
        checkState(debt, own);
        checkReport(debt, reported.get(reference));
        checkHeard(debt, heard.get(reference));
      }
    }
    for (UserRecord.OwnDebt own :
        UserRecord.find(ledger, UserId.of(version % Debtors.USERS)).debts()) {
      assertThat(own.view().reference() == null || debts.contains(own.view()))
          .as("a user's %s", own.view())
          .isTrue();
    }
  }

  private static void checkVersion(DebtView before, DebtView now) {
    if (before != null) {
      boolean changed =
          before.state() != now.state()
              || before.tries() != now.tries()
              || !Objects.equals(before.code(), now.code())
              || !Objects.equals(before.retryOn(), now.retryOn());
      assertThat(now.version() - before.version())
          .as("the rise from %s to %s", before, now)
          .isGreaterThanOrEqualTo(changed ? 1 : 0);
    }
  }

  private void checkState(DebtView debt, List<Stored> rows) {
    List<Stored> tries =
        rows.stream()
            .filter(row -> Set.of("collected", "rejected").contains(row.outcome()))
            .toList();
    List<Stored> charges =
        tries.stream()
            .filter(row -> row.outcome().equals("collected") && !"returned".equals(row.bank()))
            .toList();
    DebtState expected;
    if (rows.stream().anyMatch(Stored::mayBeCharged)) {
      expected = DebtState.SENDING;
    } else if (!charges.isEmpty()) {
      expected =
          charges.stream().anyMatch(row -> "settled".equals(row.bank()))
              ? DebtState.SETTLED
              : DebtState.COLLECTED;
    } else if (billing.withdrawn.contains(debt.reference().strip())) {
      expected = DebtState.WITHDRAWN;
    } else if (!tries.isEmpty()) {
      expected = DebtState.FAILED;
    } else {
      expected =
          rows.stream().anyMatch(row -> row.outcome().equals("pending"))
              ? DebtState.WAITING
              : rows.isEmpty() ? DebtState.UNKNOWN : DebtState.UNSENT;
    }
    assertThat(List.of(debt.state(), debt.tries()))
        .as("%s, of %s", debt, rows)
        .isEqualTo(List.of(expected, tries.size()));
  }

  private Map<String, UnpaidDebt> report() {
    Map<String, UnpaidDebt> reported = new HashMap<>();
    ReportSnapshot.read(
        ledger,
        LocalDate.of(2027, 1, 1),
        LocalDate.of(2028, 1, 1),
        snapshot ->
            snapshot.forEachUnpaidDebt(
                debt -> {
                  if (debt.entry().reference() != null) {
                    assertThat(reported.put(debt.entry().reference(), debt))
                        .as("reported once")
                        .isNull();
                  }
                }));
    return reported;
  }

  private static void checkReport(DebtView debt, UnpaidDebt reported) {
    boolean onItsWay = debt.state() == DebtState.WAITING || debt.state() == DebtState.SENDING;
    assertThat(reported == null ? "absent" : reported.standing().isOwed() ? "owed" : "on its way")
        .as("%s in the report", debt)
        .isEqualTo(debt.state().isOwed() ? "owed" : onItsWay ? "on its way" : "absent");
    if (debt.state().isOwed()) {
      assertThat(
              tuple(
                  reported.retryOn(),
                  reported
                      .entry()
                      .money()
                      .map(money -> money.amount().toPlainString())
                      .orElse(null)))
          .as("%s in the report", debt)
          .isEqualTo(tuple(debt.retryOn(), debt.amount()));
    }
  }

  /** Takes the events out of the outbox, and keeps the highest version of each debt. */
  private void hear() {
    tables.select("SELECT body FROM event").mapTo(String.class).list().stream()
        .flatMap(body -> Json.read(body).path("data").path("debts").valueStream())
        .forEach(
            debt ->
                heard.merge(
                    debt.path("reference").asText().strip(),
                    debt,
                    (one, other) -> {
                      assertThat(one.path("version"))
                          .as("the versions of %s and %s", one, other)
                          .isNotEqualTo(other.path("version"));
                      return one.path("version").asLong() > other.path("version").asLong()
                          ? one
                          : other;
                    }));
    tables.execute("DELETE FROM event");
  }

  private void checkHeard(DebtView debt, JsonNode newest) {
    boolean announced =
        switch (debt.state()) {
          case WAITING, SENDING -> false;
          case UNKNOWN -> newest != null;
          // An entry that was invalid from the start is announced when its batch is first taken up.
          case UNSENT ->
              (newest != null && !newest.path("state").asText().equals("unknown"))
                  || tables
                          .select("SELECT COUNT(*) FROM batch_now WHERE finished_at IS NULL")
                          .mapTo(Long.class)
                          .one()
                      == 0;
          case SETTLED, COLLECTED, WITHDRAWN, FAILED -> true;
        };
    if (announced && !ledger.policy().subscriptions().isEmpty()) {
      JsonNode now = Json.MAPPER.valueToTree(debt);
      assertThat(newest).as("what was heard of %s", debt).isNotNull();
      assertThat(Stream.of("state", "code", "retry_on").map(newest::path))
          .as("what was heard of %s", debt)
          .isEqualTo(Stream.of("state", "code", "retry_on").map(now::path).toList());
    }
  }
}
