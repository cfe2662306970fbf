package winnow.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import software.amazon.awssdk.services.s3.S3Client;

/** One real S3 server on loopback for all the tests of a run, which the AWS SDK is pointed at. */
public final class Minio {
  private static final String USER = "winnow-tests";
  private static final String PASSWORD = "not-a-real-secret";
  private static boolean started;

  /** A location that no other test has. */
  public static synchronized String newLocation() {
    if (!started) {
      try {
        start();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      started = true;
    }
    return "s3://lake/" + UUID.randomUUID();
  }

  private static void start() throws IOException {
    Path program = Programs.require("minio");
    Path folder = Files.createTempDirectory("winnow-minio-");
    int port = Programs.freePort();
    // With all of these set, the SDK asks neither a metadata address nor AWS. The endpoint is a
    // name,
    // as it is in Compose, since for an IP address the SDK uses paths for buckets without being
    // told.
    Map.of(
            "aws.disableEc2Metadata",
            "true",
            "aws.endpointUrlS3",
            "http://localhost:" + port,
            "aws.region",
            "us-east-1",
            "aws.accessKeyId",
            USER,
            "aws.secretAccessKey",
            PASSWORD)
        .forEach(System::setProperty);
    ProcessBuilder command =
        new ProcessBuilder(
            program.toString(),
            "--certs-dir",
            folder + "/certs",
            "server",
            "--address",
            "127.0.0.1:" + port,
            folder + "/data");
    command
        .environment()
        .putAll(
            Map.of(
                "MINIO_ROOT_USER",
                USER,
                "MINIO_ROOT_PASSWORD",
                PASSWORD,
                "MINIO_UPDATE",
                "off",
                "MINIO_BROWSER",
                "off"));
    ScratchServer.start(command, folder);
    try (S3Client s3 =
        S3Client.builder().endpointOverride(URI.create("http://127.0.0.1:" + port)).build()) {
      await()
          .atMost(Duration.ofMinutes(2))
          .ignoreExceptions()
          .until(() -> s3.createBucket(bucket -> bucket.bucket("lake")) != null);
    }
  }

  private Minio() {}
}
