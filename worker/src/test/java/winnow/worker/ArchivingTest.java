package winnow.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import winnow.lake.store.Content;
import winnow.lake.store.Store;
import winnow.testing.Duck;
import winnow.testing.KafkaBroker;
import winnow.testing.Minio;
import winnow.testing.Programs;
import winnow.testing.Site;
import winnow.workflows.ArchiveResult;
import winnow.workflows.format.Json;

/** Passes on a real Temporal server, with a real broker. */
class ArchivingTest extends OnServer {
  private final KafkaBroker kafka = KafkaBroker.shared();
  private final String prefix = KafkaBroker.newName();

  private void archiveTopicsTo(String url) {
    site.set("lake.url", url)
        .set("lake.every", "1000d")
        .set("lake.topics", prefix + ".*")
        .set("kafka", kafka.settings());
  }

  private String out(int code, String... words) {
    Site.Ran ran = site.winnow(words);
    assertThat(ran.code()).as(ran.out() + ran.err()).isEqualTo(code);
    return ran.out();
  }

  private JsonNode dataset(String table) {
    return Json.read(out(0, "datasets", "--format", "json"))
        .valueStream()
        .filter(found -> found.path("table").asText().equals(table))
        .findAny()
        .orElseThrow();
  }

  @Test
  void aWorkerWithNoProviderSharesOutABacklogOnS3AndAFailingTopicHoldsUpNoOther() {
    String url = Minio.newLocation();
    String big = prefix + "-big";
    String broken = prefix + "-broken";
    archiveTopicsTo(url);
    site.set("provider", null).set("source", null);
    kafka.create(big, 2);
    kafka.create(broken, 1);
    kafka.send(
        IntStream.range(0, 12_000)
            .mapToObj(
                number -> KafkaBroker.record(big, number % 2, Instant.now(), "record " + number))
            .toList());
    assertThat(out(0, "check")).contains("takes conditional writes; matching topics in Kafka: 2");
    assertThat(out(0, "archive", "--dry-run"))
        .contains("topic_" + prefix + "_big", "\"value\":\"record 11998\"");
    try (Store store = Store.at(url)) {
      assertThat(store.list("_winnow")).isEmpty();
      assertThat(store.write("_winnow/topics/" + broken + "/topic.json", Content.of("{"), null))
          .isTrue();
      startWorker();

      String id = workflows.start("ArchiveWorkflow", workflows.options(), null);

      assertThat(workflows.stub(id).getResult(ArchiveResult.class))
          .extracting("records", "lag", "failed")
          .containsExactly(12_000L, 0L, 1);
      assertThat(workflows.page(id))
          .contains("`" + big + "` | 12000 |", "is not as Winnow wrote it");
      assertThat(out(1, "archive", "--wait")).contains("FAILED  " + broken, "Copied 0 records");
      store.delete("_winnow/topics/" + broken + "/topic.json");
    }
    kafka.send(big, 0, Instant.now(), "new");
    assertThat(dataset("topic_" + prefix + "_big").path("lag").asLong()).isEqualTo(1);
    assertThat(out(0, "archive", "--wait")).contains("Copied 1 record ");
    assertThat(site.winnow("collect", "1").err()).contains("only archives");
  }

  @Test
  void theScheduleExportsADayUnattendedAndLostRecordsAreAProblemUntilAcknowledged()
      throws IOException {
    archiveTopicsTo("lake");
    String monitoring = "127.0.0.1:" + Programs.freePort();
    site.set("monitoring.listen", monitoring);
    kafka.create(prefix, 1);
    startWorker();
    out(0, "archive", "--wait");
    stopWorker();
    kafka.send(prefix, 0, Instant.now(), "lost", "kept");
    kafka.deleteBefore(prefix, 0, 1);
    site.set("lake.every", "1s");
    startWorker();

    workflows.result(workflows.daily(null));

    eventually(() -> assertThat(dataset("outcomes").path("complete").asBoolean()).isTrue());
    eventually(
        () -> assertThat(site.winnow("status").out()).contains("Kafka deleted offsets 0 to 0"));
    assertThat(Duck.rows(site.folder.resolve("lake/topics/" + prefix), "SELECT value FROM $table"))
        .containsExactly("kept");
    try (InputStream metrics =
        URI.create("http://" + monitoring + "/metrics").toURL().openStream()) {
      assertThat(new String(metrics.readAllBytes(), UTF_8))
          .contains(
              "winnow_archive_lag{topic=\"" + prefix + "\"} 0",
              "winnow_problems{kind=\"archive\"} 1");
    }
    assertThat(dataset("topic_" + prefix).path("lost").asBoolean()).isTrue();
    out(0, "ack", "--date", site.config().today().toString(), "--note", "retention was too short");
    out(0, "status");

    site.set("provider", null).set("source", null);
    assertThatThrownBy(this::startWorker).hasMessageContaining("belongs to workers that collect");
    site.set("lake", null).set("provider.url", site.bank.url() + "/charge");
    startWorker();
    eventually(() -> assertThat(temporal.cli("schedule", "list")).doesNotContain(site.taskQueue));
  }
}
