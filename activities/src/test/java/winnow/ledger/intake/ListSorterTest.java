package winnow.ledger.intake;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import winnow.entry.AmountUnit;
import winnow.entry.EntryKey;
import winnow.entry.EntryRules;
import winnow.entry.Lineage;
import winnow.testing.Policies;
import winnow.workflows.format.Json;

class ListSorterTest {
  private static final LocalDate DUE = LocalDate.of(2027, 1, 4);

  private static JsonNode debt(int user, String reference, int amount) {
    return Json.MAPPER
        .createObjectNode()
        .put("user_id", user)
        .put("reference", reference)
        .put("amount", amount);
  }

  /** As a list of copies, whose lineage must come through too. */
  private static List<List<NewEntry>> batches(List<JsonNode> list) {
    List<List<NewEntry>> batches = new ArrayList<>();
    ListSorter.cut(
        Policies.defaults(),
        new EntryRules(null, true, AmountUnit.MAJOR),
        action -> {
          for (int at = 0; at < list.size(); at++) {
            action.accept(list.get(at), new Lineage(new EntryKey(1, 2, at), DUE, DUE, 2, at));
          }
        },
        batches::add);
    return batches;
  }

  @Test
  void aListIsCutAlikeInMemoryAndOnDisk() {
    Random random = new Random(1);
    List<JsonNode> distinct =
        IntStream.range(0, 1500)
            .mapToObj(
                at -> debt(random.nextInt(20), random.nextInt(100) + "-" + at, random.nextInt(50)))
            .toList();
    // A repeated reference takes the list to disk. This user's entries come last, in a batch of
    // their own.
    List<JsonNode> withRepeat = new ArrayList<>(distinct);
    withRepeat.addAll(List.of(debt(99, "twice", 5), debt(99, "twice", 5)));

    List<List<NewEntry>> onDisk = batches(withRepeat);

    assertThat(onDisk).hasSize(4);
    assertThat(batches(distinct)).isEqualTo(onDisk.subList(0, 3));
  }
}
