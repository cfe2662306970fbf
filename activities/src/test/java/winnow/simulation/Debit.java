package winnow.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Objects;
import winnow.workflows.format.Json;

/**
 * An entry as the simulation knows it, apart from the ledger.
 *
 * @param tag its list and position, which go to the provider as one more field
 * @param reference null for a bare entry
 * @param cents null for an entry with no amount
 * @param date its list's collection date, by the calendar as it was when the list came
 */
record Debit(String tag, int user, String reference, Integer cents, LocalDate due, LocalDate date) {
  JsonNode json() {
    ObjectNode entry = Json.MAPPER.createObjectNode().put("tag", tag);
    // 4 and "4" are one user, and spaces around a reference mean nothing.
    boolean respelled = tag.hashCode() % 2 == 0;
    entry = respelled ? entry.put("user_id", user) : entry.put("user_id", "" + user);
    if (cents != null) {
      entry.put("amount", BigDecimal.valueOf(cents, 2)).put("currency", respelled ? "eur" : "EUR");
    }
    return reference == null
        ? entry
        : entry.put("reference", respelled ? reference + "  " : reference);
  }

  String list() {
    return tag.substring(0, tag.indexOf('.'));
  }

  /** What a person calls it in {@code without}. */
  String name() {
    return reference == null ? "" + user : reference;
  }

  boolean hasReferenceOf(Debit other) {
    return reference != null && reference.equals(other.reference);
  }

  /** Whether the two are different entries that may be one debt. */
  boolean isTwinOf(Debit other) {
    return !equals(other)
        && ((reference != null && other.reference != null)
            ? hasReferenceOf(other)
            : user == other.user);
  }

  boolean isTwinWithAnotherAmount(Debit other) {
    return isTwinOf(other) && !Objects.equals(cents, other.cents);
  }
}
