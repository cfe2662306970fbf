package winnow.workflows.activity;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchRefTest {
  private static BatchRef list(int batches) {
    return BatchRef.of(
        "019b7788-e535-752c-8a4a-3f9c2b7d51e0", true, LocalDate.of(2027, 1, 4), batches);
  }

  private static Stream<Integer> leaves(BatchRef ref) {
    assertThat(ref.parts()).hasSizeLessThanOrEqualTo(BatchRef.MOST_CHILDREN);
    return ref.parts().stream()
        .flatMap(part -> part.size() == 1 ? Stream.of(part.first()) : leaves(part));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 500, 501, 1001, 250_000, 250_001})
  void everyBatchGetsOneChildHoweverDeeplyTheListNests(int batches) {
    assertThat(leaves(list(batches)).toList())
        .isEqualTo(IntStream.rangeClosed(1, batches).boxed().toList());
  }

  @Test
  void aChildsIdTellsTheOriginTheDateAndTheBatch() {
    assertThat(list(501).parts())
        .map(BatchRef::childId)
        .containsExactly(
            "daily-2027-01-04-3f9c2b7d51e0-batches-1-to-500",
            "daily-2027-01-04-3f9c2b7d51e0-batch-501");
  }
}
