package winnow.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import winnow.workflows.format.Json;

/** A real Trino on loopback, with a metastore in files, that reads folders and {@link Minio}. */
public final class Trino {
  private final int port = Programs.freePort();
  private final OkHttpClient http =
      new OkHttpClient.Builder().readTimeout(Duration.ofMinutes(2)).build();

  /** {@code prefix} is where conda-forge's trino-server was installed. Start MinIO first. */
  public Trino(Path prefix) throws IOException {
    Path home = prefix.resolve("opt/trino-server");
    Path folder = Files.createTempDirectory("winnow-trino-");
    Files.createDirectories(folder.resolve("etc/catalog"));
    Files.createSymbolicLink(
        Files.createDirectory(folder.resolve("plugin")).resolve("hive"),
        home.resolve("plugin/hive"));
    Files.writeString(
        folder.resolve("etc/config.properties"),
        """
        node.environment=test
        node.bind-ip=127.0.0.1
        node.internal-address=127.0.0.1
        http-server.http.port=%1$d
        discovery.uri=http://127.0.0.1:%1$d
        plugin.dir=%2$s/plugin
        """
            .formatted(port, folder));
    Files.writeString(
        folder.resolve("etc/catalog/hive.properties"),
        """
        connector.name=hive
        hive.metastore=file
        hive.metastore.catalog.dir=file://%s/metastore
        hive.security=allow-all
        hive.partition-projection-enabled=true
        hive.ignore-absent-partitions=true
        hive.s3.path-style-access=true
        hive.s3.endpoint=%s
        hive.s3.aws-access-key=%s
        hive.s3.aws-secret-key=%s
        """
            .formatted(
                folder,
                System.getProperty("aws.endpointUrlS3"),
                System.getProperty("aws.accessKeyId"),
                System.getProperty("aws.secretAccessKey")));
    ProcessBuilder command =
        new ProcessBuilder(
            prefix.resolve("bin/java").toString(),
            "-Xmx1500m",
            "-XX:+UseG1GC",
            "-XX:TieredStopAtLevel=1",
            "-Djdk.attach.allowAttachSelf=true",
            "-Dconfig=etc/config.properties",
            "-cp",
            home + "/lib/*",
            "io.trino.server.TrinoServer");
    command.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    ScratchServer.start(command.directory(folder.toFile()), folder);
    await()
        .atMost(Duration.ofMinutes(5))
        .until(() -> Files.readString(folder.resolve("server.log")).contains("SERVER STARTED"));
  }

  /** Runs statements that each end a line with a semicolon. */
  public void script(String schema, String text) throws IOException {
    for (String statement : text.split(";\n", -1)) {
      if (!statement.isBlank()) {
        var unused = rows(schema, statement);
      }
    }
  }

  /** Each row's columns, joined by spaces. */
  public List<String> rows(String schema, String sql) throws IOException {
    List<String> rows = new ArrayList<>();
    Request.Builder request =
        new Request.Builder()
            .url("http://127.0.0.1:" + port + "/v1/statement")
            .header("X-Trino-User", "analyst")
            .header("X-Trino-Catalog", "hive")
            .header("X-Trino-Schema", schema)
            .post(RequestBody.create(sql, null));
    while (true) {
      try (Response response = http.newCall(request.build()).execute()) {
        JsonNode page = Json.read(response.body().string());
        assertThat(page.at("/error/message").asText(null)).as(sql).isNull();
        page.path("data")
            .forEach(
                row -> rows.add(row.valueStream().map(JsonNode::asText).collect(joining(" "))));
        if (!page.has("nextUri")) {
          return rows;
        }
        request.get().url(page.get("nextUri").asText());
      }
    }
  }
}
