package winnow.report;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import winnow.ledger.bank.Movements;
import winnow.ledger.bank.Movements.Movement;
import winnow.ledger.store.BankState;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/**
 * Money by the bank's booking date, as text, CSV or JSON.
 *
 * @param movements streams them by date
 */
public record MovementsReport(Consumer<Consumer<Movement>> movements) {
  private static final List<String> COLUMNS =
      List.of(
          "booked_on",
          "kind",
          "amount",
          "currency",
          "reference",
          "user_id",
          "debit_id",
          "code",
          "collection_date");

  /** The movements of one currency. */
  private static final class Sum {
    long settled;
    long returned;
    long withoutAmount;
    BigDecimal in = BigDecimal.ZERO;
    BigDecimal out = BigDecimal.ZERO;

    void add(Movement movement) {
      BigDecimal amount = requireNonNullElse(movement.amount(), BigDecimal.ZERO);
      withoutAmount += movement.amount() == null ? 1 : 0;
      if (movement.kind() == BankState.SETTLED) {
        settled++;
        in = in.add(amount);
      } else {
        returned++;
        out = out.add(amount);
      }
    }

    boolean hasAmounts() {
      return withoutAmount < settled + returned;
    }

    String describe(String currency) {
      String counts = Text.number(settled) + " settled";
      String returns = Text.number(returned) + " returned";
      if (!hasAmounts()) {
        return counts + " and " + returns + ", with no amount";
      }
      int scale = Math.max(in.scale(), out.scale());
      return "%s (%s for %s, %s for %s%s)"
          .formatted(
              Text.money(currency, in.add(out)),
              counts,
              Text.money(null, in.setScale(scale)),
              returns,
              Text.money(null, out.negate().setScale(scale)),
              withoutAmount == 0 ? "" : "; " + Text.number(withoutAmount) + " with no amount");
    }
  }

  private static void add(Map<String, Sum> sums, Movement movement) {
    sums.computeIfAbsent(Objects.toString(movement.currency(), ""), currency -> new Sum())
        .add(movement);
  }

  /** Each day's sums, and then those of all the days. */
  public List<String> text(LocalDate from, LocalDate to) {
    Map<LocalDate, Map<String, Sum>> days = new TreeMap<>();
    Map<String, Sum> all = new TreeMap<>();
    movements.accept(
        movement -> {
          add(days.computeIfAbsent(movement.bookedOn(), day -> new TreeMap<>()), movement);
          add(all, movement);
        });
    if (days.isEmpty()) {
      return List.of("Nothing is on record as booked from " + from + " to " + to + ".");
    }
    List<String> lines =
        new ArrayList<>(List.of("Booked from " + from + " to " + to + ", without fees:"));
    days.forEach(
        (day, sums) ->
            sums.forEach((currency, sum) -> lines.add(day + "  " + sum.describe(currency))));
    all.forEach((currency, sum) -> lines.add("In all      " + sum.describe(currency)));
    return lines;
  }

  public void writeCsv(Writer out) throws IOException {
    CsvWriter csv = CsvWriter.builder().build(out);
    csv.writeRecord(COLUMNS);
    movements.accept(
        movement -> {
          ObjectNode row = json(movement);
          // A return's amount starts with a minus, and must stay a number.
          csv.writeRecord(
              COLUMNS.stream()
                  .map(
                      name ->
                          name.equals("amount")
                              ? row.path(name).asText("")
                              : CsvReport.text(row.path(name).asText("")))
                  .toList());
        });
    csv.flush();
  }

  public void writeJson(Writer out) {
    PrintWriter json = new PrintWriter(out);
    Map<String, Sum> sums = new TreeMap<>();
    json.append("{\"movements\": [");
    movements.accept(
        movement -> {
          json.append(sums.isEmpty() ? "\n  " : ",\n  ").append(Json.write(json(movement)));
          add(sums, movement);
        });
    ArrayNode totals = Json.MAPPER.createArrayNode();
    sums.forEach(
        (currency, sum) -> {
          if (sum.hasAmounts()) {
            totals
                .addObject()
                .put("currency", currency.isEmpty() ? null : currency)
                .put("amount", sum.in.add(sum.out).toPlainString());
          }
        });
    json.append("],\n\"sums\": ").append(Json.write(totals)).append("}\n");
  }

  private static ObjectNode json(Movement movement) {
    return Json.MAPPER
        .createObjectNode()
        .put("booked_on", movement.bookedOn().toString())
        .put("kind", movement.kind().word())
        .put("amount", movement.amount() == null ? null : movement.amount().toPlainString())
        .put("currency", movement.currency())
        .put("reference", movement.reference())
        .<ObjectNode>set("user_id", movement.userId().json())
        .put("debit_id", Objects.toString(movement.debitId(), null))
        .put("code", movement.code())
        .put("collection_date", movement.collectionDate().toString());
  }

  public static String warning(Movements.Gap gap) {
    return "These dates may lack lines: "
        + switch (gap) {
          case UNMATCHED ->
              "some were unmatched or are in question. `winnow match` lists those that wait for a person.";
          case PURGED -> "some entries that were booked on them have been purged.";
          case BEFORE_UPGRADE -> "those that were read before the upgrade to 0.3.0 are not listed.";
        };
  }
}
