package winnow.lake.topics;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What analysts are told when Kafka has deleted records before they were copied. */
class LostRecordsTest extends TopicCase {
  @BeforeEach
  void copyUpToMonday() {
    kafka.create(topic, 1);
    kafka.send(topic, 0, day(-1), "sunday");
    pass();
  }

  /** Each date from Sunday on, as c if it is complete and l if it is lost. */
  private List<String> days(int count) {
    return IntStream.range(0, count)
        .mapToObj(after -> manifest(LocalDate.parse("2027-01-03").plusDays(after).toString()))
        .map(day -> (day.complete() ? "c" : "") + (day.lost() ? "l" : ""))
        .toList();
  }

  private void loseOneOn(int afterMonday, long nextOffset) {
    now = day(afterMonday);
    kafka.send(topic, 0, now, "gone", "kept");
    kafka.deleteBefore(topic, 0, nextOffset);
  }

  @Test
  void eachDateSinceTheLastGoodPassIsLostAndCompleteOnlyOnceThatIsAcknowledged() {
    loseOneOn(2, 2);
    pass();
    assertThat(days(4)).containsExactly("c", "l", "l", "l");
    assertThat(dataset().lost()).isTrue();

    now = day(40);
    assertThat(pass().losses()).as("it can still be acknowledged").hasSize(1);
    assertThat(days(5)).containsExactly("c", "l", "l", "l", "c");

    acknowledged = loss -> true;
    pass();
    assertThat(days(5)).containsExactly("c", "cl", "cl", "cl", "c");
    assertThat(pass().losses()).isEmpty();
    assertThat(dataset().lostDates())
        .map(String::valueOf)
        .containsExactly("2027-01-04", "2027-01-05", "2027-01-06");
  }

  @Test
  void aDateWaitsForItsEndAndForEachOfItsLosses() {
    acknowledged = loss -> loss.text().contains("offsets 1 to 1");
    loseOneOn(1, 2);
    pass();
    assertThat(days(3)).containsExactly("c", "cl", "l");

    loseOneOn(2, 4);
    pass();
    assertThat(days(4)).containsExactly("c", "cl", "l", "l");

    acknowledged = loss -> true;
    pass();
    assertThat(days(4)).containsExactly("c", "cl", "cl", "l");
    now = day(3);
    pass();
    assertThat(days(4)).containsExactly("c", "cl", "cl", "cl");
  }

  @Test
  void aPassMayDieAtAnyStepOfMarkingALoss() {
    loseOneOn(1, 2);
    // Each pass makes one write and dies, until one has nothing left to write.
    List<String> writes = new ArrayList<>();
    for (boolean died = true; died; ) {
      try {
        pass(
            step -> {
              if (step.startsWith("after")) {
                writes.add(step);
                throw new Killed();
              }
            });
        died = false;
      } catch (Killed expected) {
        assertThat(writes).hasSizeLessThan(30);
      }
    }

    assertThat(days(3)).containsExactly("c", "l", "l");
    acknowledged = loss -> true;
    pass();
    assertThat(days(3)).containsExactly("c", "cl", "l");
    assertThat(values()).containsExactly("kept", "sunday");
  }

  @Test
  void aTopicThatWasMadeAnewMayLackRecordsToo() {
    kafka.delete(topic);
    kafka.create(topic, 1);
    now = day(1);

    pass();

    assertThat(days(3)).containsExactly("c", "l", "l");
  }
}
