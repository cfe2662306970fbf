package winnow.lake.topics;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.testing.KafkaBroker;
import winnow.workflows.ArchiveResult;

/** Kills, freezes and races the copy, and looks for each record in the lake exactly once. */
class ExactlyOnceTest extends TopicCase {
  private static final int SEEDS = Integer.getInteger("lakeSeeds", 3);

  private final List<String> sent = new ArrayList<>();

  private void send(Random dice, int count, int partitions) {
    List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
    for (int left = count; left > 0; left--) {
      sent.add("record " + sent.size());
      records.add(
          KafkaBroker.record(
              topic, dice.nextInt(partitions), day(-dice.nextInt(3)), sent.get(sent.size() - 1)));
    }
    kafka.send(records);
  }

  private void assertEachIsThereOnce(String story) {
    assertThat(pass().lag()).as(story).isZero();
    assertThat(values()).as(story).containsExactlyInAnyOrderElementsOf(sent);
    assertManifestsCountTheirRows();
  }

  /** Runs something at one step of a pass, counting the moments before and after each write. */
  private static Consumer<String> at(int step, Runnable event) {
    AtomicInteger steps = new AtomicInteger();
    return unused -> {
      if (steps.getAndIncrement() == step) {
        event.run();
      }
    };
  }

  private static void kill() {
    throw new Killed();
  }

  private void passThatMayDie(Consumer<String> events) {
    try {
      pass(events);
    } catch (Killed expected) {
      // The next pass must repair whatever this one left.
    }
  }

  /**
   * The second pass cuts its ranges elsewhere, so it would double records if it ignored a claim.
   */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCopyMayDieOrFreezeAtEveryStep(boolean dies) {
    kafka.create(topic, 1);
    sent.addAll(List.of("a", "b", "c"));
    kafka.send(topic, 0, day(-1), "a");
    kafka.send(topic, 0, day(0), "b", "c");
    Path root = folder;
    List<String> steps = new ArrayList<>();
    rangeBytes = 6;
    pass(steps::add);
    assertThat(steps).filteredOn(step -> step.endsWith(".parquet")).hasSize(6);

    for (int step = 0; step < steps.size(); step++) {
      folder = root.resolve("step-" + step);
      rangeBytes = 6;
      passThatMayDie(
          at(
              step,
              () -> {
                rangeBytes = 1000;
                if (dies) {
                  kill();
                }
                pass();
              }));

      assertEachIsThereOnce(steps.get(step));
      assertThat(manifest("2027-01-03").complete()).as(steps.get(step)).isTrue();
    }
  }

  static IntStream seeds() {
    return IntStream.rangeClosed(1, SEEDS);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void passesThatDieInsideEachOtherWhileRecordsArriveCopyEachOnce(int seed) {
    Random dice = new Random(seed);
    kafka.create(topic, 2);
    for (int round = 0; round < 6; round++) {
      send(dice, 1 + dice.nextInt(8), 2);
      rangeBytes = 1L + dice.nextInt(60);
      Runnable other =
          () -> {
            send(dice, dice.nextInt(4), 2);
            rangeBytes = 1L + dice.nextInt(60);
            zone = ZoneId.of(dice.nextBoolean() ? "Asia/Singapore" : "Pacific/Kiritimati");
            passThatMayDie(at(dice.nextInt(20), ExactlyOnceTest::kill));
          };
      passThatMayDie(
          at(dice.nextInt(15), other).andThen(at(dice.nextInt(30), ExactlyOnceTest::kill)));
    }

    assertEachIsThereOnce("seed " + seed);
  }

  @Test
  void passesOnThreadsOfTheirOwnShareABacklog() {
    kafka.create(topic, 3);
    send(new Random(1), 12_000, 3);
    rangeBytes = 20_000;

    List<CompletableFuture<ArchiveResult.Source>> passes =
        IntStream.range(0, 3)
            .mapToObj(
                unused ->
                    CompletableFuture.supplyAsync(this::pass, task -> new Thread(task).start()))
            .toList();

    assertThat(passes.stream().mapToLong(pass -> pass.join().records()).sum()).isEqualTo(12_000);
    assertThat(
            query("SELECT count(*), count(DISTINCT (kafka_partition, kafka_offset)) FROM $table"))
        .containsExactly("12000 12000");
    assertManifestsCountTheirRows();
  }

  @Test
  void aFileWhoseRecordsKafkaHasSinceDeletedIsKeptAndCounted() {
    kafka.create(topic, 1);
    kafka.send(topic, 0, day(-1), "a", "b");
    kafka.send(topic, 0, day(0), "c", "d");
    passUntil("after .*parquet");
    kafka.deleteBefore(topic, 0, 3);

    assertThat(pass().losses()).singleElement().asString().contains("offsets 0 to 2");
    assertThat(values()).containsExactly("a", "b", "d");
    assertManifestsCountTheirRows();
  }
}
