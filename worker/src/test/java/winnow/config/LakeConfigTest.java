package winnow.config;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import winnow.kafka.KafkaClients;
import winnow.kafka.KafkaUnavailableException;
import winnow.testing.Programs;

class LakeConfigTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {every: 1h}                          |                                    | lake.url is required
          {url: "gs://a/b"}                    |                                    | it must be s3://BUCKET/PREFIX
          {url: x, every: 5ms}                 |                                    | at least 1s
          {url: x, keep: 3d}                   |                                    | needs lake.topics
          {url: x, topics: a, grace: soon}     | {bootstrap.servers: k}             | lake.grace cannot be "soon"
          {url: x, topics: a, registry: {headers: {a: b}}}    | {bootstrap.servers: k} | lake.registry.url is required
          {url: x, topics: a, registry: {url: "http://a:hunter2@b"}} | {bootstrap.servers: k} | lake.registry.url must be
          {url: x, topics: a}                  |                                    | kafka.bootstrap.servers is required
          {url: x, topics: "("}                | {bootstrap.servers: k}             | lake.topics cannot be "("
          {url: x, topics: a}                  | {bootstrap.servers: k, acks: 0}    | kafka.acks cannot be set
          {url: x, topics: a}                  | {bootstrap.servers: k, isolation.level: read_uncommitted} | kafka.isolation.level cannot be set
          {url: x, topics: a}                  | {bootstrap.servers: k, security.protocol: hunter2} | kafka.security.protocol has a value
          {url: x, topics: a, protobuf: {descriptors: no.desc}}     | {bootstrap.servers: k} | no.desc does not exist
          {url: x, topics: a, protobuf: {descriptors: winnow.yaml}} | {bootstrap.servers: k} | not a valid descriptor set
          """)
  void aBadSettingIsNamedAndNoKafkaValueIsQuoted(
      String lake, String kafka, String message, @TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("winnow.yaml"),
            "calendar: {zone: UTC}\nlake: " + lake + "\nkafka: " + Objects.toString(kafka, ""));

    assertThatThrownBy(
            () -> Config.load(file, Map.of(), Clock.systemUTC()).requireLake().settings())
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aLoginThatTheClientCannotParseIsNotQuoted() {
    KafkaClients clients =
        new KafkaClients(
            Map.of(
                "bootstrap.servers", "127.0.0.1:" + Programs.freePort(),
                "security.protocol", "SASL_PLAINTEXT",
                "sasl.mechanism", "PLAIN",
                "sasl.jaas.config",
                    "org.apache.kafka.common.security.plain.PlainLoginModule required password=a hunter2;"));

    assertThatThrownBy(clients::admin)
        .isInstanceOf(KafkaUnavailableException.class)
        .hasNoCause()
        .hasMessageNotContaining("hunter2");
  }
}
