package winnow.lake.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import okio.ByteString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.testing.Minio;
import winnow.testing.WatchedStore;
import winnow.workflows.format.Json;

class StoreTest {
  @TempDir Path folder;

  private Store open(String kind) {
    return Store.at(kind.equals("s3") ? Minio.newLocation() : folder.resolve("lake").toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"folder", "s3"})
  void aFileIsWrittenOnlyIfItIsAsExpected(String kind) {
    try (Store store = open(kind)) {
      WriteProof.require(store);
      assertThat(store.read("a/dt=1/x")).isEmpty();
      assertThat(store.write("a/dt=1/x", Content.of("first"), null)).isTrue();
      assertThat(store.write("a/dt=1/x", Content.of("large".repeat(2_000_000)), null)).isFalse();
      assertThat(store.write("a/y", Content.of("other"), null)).isTrue();

      assertThat(store.read("a/dt=1/x"))
          .contains(new Store.Versioned("first", store.version("a/dt=1/x").orElseThrow()));
      assertThat(store.readTail("a/dt=1/x", 2))
          .contains(new Store.Tail(ByteString.encodeUtf8("st"), 5));
      assertThat(store.list("a")).containsExactly("dt=1", "y");
      assertThat(store.files("a")).extracting("name", "size").containsExactly(tuple("y", 5L));
      store.delete("a/dt=1/x");
      assertThat(store.list("a")).containsExactly("y");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"folder", "s3"})
  void writersThatRaceLoseNoUpdate(String kind) {
    ExecutorService writers = Executors.newFixedThreadPool(4);
    try (Store store = open(kind)) {
      JsonFile<ObjectNode> file = new JsonFile<>(store, "seen.json", ObjectNode.class);
      IntStream.range(0, 20)
          .mapToObj(
              number ->
                  CompletableFuture.runAsync(
                      () ->
                          file.update(
                              Json.MAPPER.createObjectNode(),
                              known -> known.deepCopy().put("n" + number, true)),
                      writers))
          .toList()
          .forEach(CompletableFuture::join);

      assertThat(file.read().orElseThrow().size()).isEqualTo(20);
    } finally {
      writers.shutdown();
    }
  }

  @Test
  void aStoreThatIgnoresConditionsIsFoundOut() {
    Store real = open("folder");
    Store careless =
        new WatchedStore(
            real,
            step -> {
              if (step.startsWith("before ")) {
                real.delete(step.substring("before ".length()));
              }
            });

    assertThatThrownBy(() -> WriteProof.require(careless))
        .hasMessageContaining("ignores If-None-Match");
  }

  @Test
  void aMissingBucketIsAFailureAndNotAnEmptyLake() {
    try (Store store = Store.at(Minio.newLocation().replace("//lake/", "//no-such-bucket/"))) {
      assertThatThrownBy(() -> store.read("x"))
          .isInstanceOf(LakeException.class)
          .hasMessageContaining("404 NoSuchBucket");
    }
  }

  @Test
  void newFilesAreForOwnerAndGroupAndAModeThatSomebodySetIsKept() throws IOException {
    Store store = open("folder");
    Path file = folder.resolve("lake/a/x");
    assertThat(store.write("a/x", Content.of("1"), null)).isTrue();
    for (Path made : List.of(file, file.getParent(), folder.resolve("lake"))) {
      assertThat(mode(made)).startsWith("rw").endsWith("---");
    }

    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    assertThat(store.write("a/x", Content.of("2"), store.version("a/x").orElseThrow())).isTrue();
    store.deleteForRewrite("a/x");
    assertThat(store.read("a/x")).isEmpty();
    assertThat(store.write("a/x", Content.of("3"), null)).isTrue();

    assertThat(mode(file)).isEqualTo("rw-r--r--");
    assertThat(store.list("a")).containsExactly("x");
  }

  private static String mode(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }
}
