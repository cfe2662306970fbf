package winnow.operations.health;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import winnow.workflows.format.Json;

class AnnouncerTest extends HealthCase {
  private List<Announcer> workers;

  @BeforeEach
  void subscribe() {
    books.site.set(
        "notify",
        List.of(
            Map.of(
                "url",
                "http://127.0.0.1:1",
                "secret",
                "whsec_c2VjcmV0c2VjcmV0c2VjcmV0c2VjcmV0",
                "events",
                List.of("attention.needed"))));
    workers = List.of(new Announcer(books.ledger()), new Announcer(books.ledger()));
  }

  private void look(int times) {
    for (int look = 0; look < times; look++) {
      books.clock.advance(Announcer.LOOK_EVERY);
      HealthReport report = new Health(books.site.config(), books.ledger()).checkLedger();
      workers.forEach(worker -> worker.look(report));
    }
  }

  private List<String> causes() {
    return books
        .ledger()
        .read(
            tx ->
                tx.list(
                    "SELECT body FROM event ORDER BY created_at",
                    row -> Json.read(row.text("body")).at("/data/cause").asText()));
  }

  @Test
  void eachProblemIsAnnouncedOnceByAllWorkersAndAcrossRestarts() {
    books.doubt(books.store(MONDAY, false, "[1]"));
    books.daily("[null]");
    look(3);
    books.clock.advance(Duration.ofMinutes(5));
    workers = List.of(new Announcer(books.ledger()));
    look(3);
    assertThat(causes()).containsExactly("in_doubt", "shortfall");

    ack(MONDAY);
    books.daily("[null]");
    look(3);

    assertThat(causes()).containsExactly("in_doubt", "shortfall", "shortfall");
  }

  @Test
  void withThousandsOfOpenBatchesTwoLooksInThreeAreSkippedUnlessAProblemIsNew() {
    books.store(MONDAY, false, "[1]");
    Announcer worker = workers.get(0);
    List<Boolean> skipped = new ArrayList<>();
    for (int turn = 0; turn < 9; turn++) {
      if (turn == 2) {
        books.daily("[null]");
      }
      skipped.add(worker.skipsThisLook());
      if (!skipped.get(turn)) {
        HealthReport one = new Health(books.site.config(), books.ledger()).checkLedger();
        worker.look(
            new HealthReport(
                one.problems(), one.days(), nCopies(5000, one.open().get(0)), one.coverage()));
      }
    }

    assertThat(skipped).containsExactly(false, true, true, false, false, true, true, false, true);
    assertThat(causes()).containsExactly("shortfall");
  }

  @Test
  void withFewOpenBatchesNoLookIsSkipped() {
    books.store(MONDAY, false, "[1]");
    look(2);

    assertThat(workers.get(0).skipsThisLook()).isFalse();
  }

  @Test
  void aProblemThatOnlyOneLookFindsIsNotAnnounced() {
    books.daily("[null]");
    look(1);
    ack(MONDAY);
    look(2);

    assertThat(causes()).isEmpty();
  }
}
