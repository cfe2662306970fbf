package winnow.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The sandbox's bank. It settles each debit at once, but returns some first tries for lack of
 * funds: one in 250, and those of entries whose field {@code sandbox} is {@code return}.
 */
final class SandboxBank {
  private static final int RETURN_EVERY = 250;

  /** A line of its statement, in the form that {@code statements} reads. */
  record Line(
      String debitId,
      String status,
      @Nullable String amount,
      @Nullable String currency,
      @Nullable String code) {}

  private final List<Line> statement = new ArrayList<>();

  /** The references, or else the users, that have a charge which was not returned. */
  private final Set<String> paid = new HashSet<>();

  private long returns;
  private long repeats;

  /**
   * Takes a bare ID, or an object of {@code $debits}. Only a debit with an ID reaches the
   * statement.
   */
  void charge(JsonNode debit) {
    String debt =
        debit.isObject()
            ? debit.path(debit.has("reference") ? "reference" : "user_id").asText()
            : debit.asText();
    repeats += paid.add(debt) ? 0 : 1;
    if (!debit.hasNonNull("debit_id")) {
      return;
    }
    boolean returned =
        debit.path("try_number").asInt() == 1
            && (statement.size() % RETURN_EVERY == RETURN_EVERY - 1
                || debit.path("sandbox").asText().equals("return"));
    if (returned) {
      paid.remove(debt);
      returns++;
    }
    statement.add(
        new Line(
            debit.path("debit_id").asText(),
            returned ? "returned" : "settled",
            debit.path("amount").asText(null),
            debit.path("currency").asText(null),
            returned ? "AM04" : null));
  }

  List<Line> statement() {
    return List.copyOf(statement);
  }

  Sandbox.Summary summary(long calls) {
    return new Sandbox.Summary(calls, paid.size(), returns, repeats);
  }
}
