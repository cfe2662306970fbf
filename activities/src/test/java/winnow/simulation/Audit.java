package winnow.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import winnow.workflows.format.Json;

/** Promise 2: reads the ledger's tables, and holds them against what was given and charged. */
final class Audit {
  private record Recorded(String tag, String outcome, String workflowId) {}

  private final Map<String, Recorded> entries = new HashMap<>();
  private final Handle tables;

  Audit(Handle tables) {
    this.tables = tables;
  }

  /** Notes the outcomes as they stand, since a purge removes them. */
  void noteOutcomes() {
    Set<String> seen = new HashSet<>();
    tables
        .select("SELECT fields, outcome, workflow_id FROM entry_now")
        .map(
            (row, context) ->
                new Recorded(
                    Json.read(row.getString(1)).path("tag").asText(),
                    row.getString(2),
                    row.getString(3)))
        .forEach(
            entry -> {
              assertThat(seen.add(entry.tag())).as("stored once: %s", entry).isTrue();
              entries.put(entry.tag(), entry);
            });
  }

  void check(Teller teller, People people) {
    noteOutcomes();
    assertThat(entries.keySet()).as("entries on record").isEqualTo(teller.debits.keySet());
    List<Debit> charged = teller.charged();
    for (Debit debit : teller.debits.values()) {
      Recorded entry = entries.get(debit.tag());
      boolean justified =
          switch (entry.outcome()) {
            case "collected" -> true;
            case "rejected" -> teller.named.contains(debit);
            case "cancelled" -> people.unwanted.contains(entry.workflowId());
            case "skipped" -> people.everHeld.contains(debit.user()) || hasRival(teller, debit);
            case "invalid" -> hasOtherOwner(teller, debit);
            default -> false;
          };
      assertThat(justified).as("%s has a reason to be %s", debit, entry.outcome()).isTrue();
      assertThat(charged.contains(debit))
          .as("%s is %s, and whether it was charged", debit, entry.outcome())
          .isEqualTo(entry.outcome().equals("collected"));
    }
    assertThat(count("SELECT SUM(collected) FROM batch_now")).isEqualTo(charged.size());
    assertThat(
            count(
                "SELECT SUM(collected + rejected + invalid + skipped + cancelled) FROM batch_now"))
        .isEqualTo(count("SELECT SUM(total) FROM batch_now"))
        .isEqualTo(teller.debits.size());
    assertThat(count("SELECT COUNT(*) FROM attempt WHERE state <> 'settled'")).isZero();
  }

  private static boolean hasRival(Teller teller, Debit debit) {
    return teller.debits.values().stream()
        .filter(other -> !other.equals(debit))
        .anyMatch(
            other ->
                (debit.reference() != null && other.reference() != null)
                    ? debit.reference().equals(other.reference())
                    : debit.user() == other.user());
  }

  private static boolean hasOtherOwner(Teller teller, Debit debit) {
    return debit.reference() != null
        && teller.debits.values().stream()
            .anyMatch(
                other ->
                    other.user() != debit.user() && debit.reference().equals(other.reference()));
  }

  private long count(String sql) {
    return tables.select(sql).map((row, context) -> row.getLong(1)).one();
  }
}
