package winnow.lake.store;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;
import winnow.workflows.format.Text;

/** A lake on S3. The AWS SDK finds the credentials, region and endpoint in its usual places. */
final class S3Store implements Store {
  /** S3 answers 409 while another conditional write of the same key is under way. */
  private static final Set<Integer> CONDITION_FAILED = Set.of(409, 412);

  private final String url;
  private final String bucket;
  private final String prefix;
  private @Nullable S3Client client;

  S3Store(String location) {
    url = location.replaceFirst("/$", "");
    String[] parts = (url.substring("s3://".length()) + "/").split("/", 2);
    bucket = parts[0];
    prefix = parts[1];
  }

  private synchronized S3Client client() {
    if (client == null) {
      client = builder().build();
      // A server other than AWS seldom has a DNS name for each bucket.
      if (client.serviceClientConfiguration().endpointOverride().isPresent()) {
        client.close();
        client = builder().forcePathStyle(true).build();
      }
    }
    return client;
  }

  private static S3ClientBuilder builder() {
    return S3Client.builder().httpClientBuilder(UrlConnectionHttpClient.builder());
  }

  @Override
  public String url() {
    return url;
  }

  @Override
  public Optional<Versioned> read(String key) {
    return ifPresent(s3 -> s3.getObjectAsBytes(get -> get.bucket(bucket).key(prefix + key)))
        .map(found -> new Versioned(found.asUtf8String(), found.response().eTag()));
  }

  @Override
  public InputStream open(String key) throws IOException {
    return ifPresent(s3 -> s3.getObject(get -> get.bucket(bucket).key(prefix + key)))
        .orElseThrow(() -> new IOException("it is gone"));
  }

  @Override
  public Optional<Tail> readTail(String key, int bytes) {
    return ifPresent(
            s3 ->
                s3.getObjectAsBytes(
                    get -> get.bucket(bucket).key(prefix + key).range("bytes=-" + bytes)))
        .map(
            found ->
                new Tail(
                    ByteString.of(found.asByteArrayUnsafe()),
                    Long.parseLong(found.response().contentRange().replaceFirst(".*/", ""))));
  }

  @Override
  public Optional<String> version(String key) {
    return ifPresent(s3 -> s3.headObject(head -> head.bucket(bucket).key(prefix + key)).eTag());
  }

  @Override
  public boolean write(String key, Content content, @Nullable String expected) {
    try {
      client()
          .putObject(
              put ->
                  put.bucket(bucket)
                      .key(prefix + key)
                      .ifMatch(expected)
                      .ifNoneMatch(expected == null ? "*" : null),
              RequestBody.fromContentProvider(
                  content::open, content.size(), "application/octet-stream"));
      return true;
    } catch (NoSuchKeyException deletedMeanwhile) {
      return false;
    } catch (S3Exception e) {
      if (CONDITION_FAILED.contains(e.statusCode())) {
        return false;
      }
      throw failure(e);
    } catch (SdkClientException e) {
      // A server that refuses a large file may hang up before it has all been sent.
      if (!version(key).equals(Optional.ofNullable(expected))) {
        return false;
      }
      throw failure(e);
    }
  }

  @Override
  public List<String> list(String folder) {
    return pages(folder).stream()
        .flatMap(
            page ->
                Stream.concat(
                    page.commonPrefixes().stream().map(CommonPrefix::prefix),
                    page.contents().stream().map(S3Object::key)))
        .map(key -> key.substring(startOf(folder).length()).replaceFirst("/$", ""))
        .sorted()
        .toList();
  }

  @Override
  public List<Listed> files(String folder) {
    return pages(folder).stream()
        .flatMap(page -> page.contents().stream())
        .map(
            file ->
                new Listed(
                    file.key().substring(startOf(folder).length()),
                    file.size(),
                    file.lastModified()))
        .filter(file -> !file.name().isEmpty()) // Some tools store an empty object for the folder.
        .sorted(Comparator.comparing(Listed::name))
        .toList();
  }

  private List<ListObjectsV2Response> pages(String folder) {
    ListObjectsV2Request request =
        ListObjectsV2Request.builder()
            .bucket(bucket)
            .prefix(startOf(folder))
            .delimiter("/")
            .build();
    return ifPresent(s3 -> s3.listObjectsV2Paginator(request).stream().toList()).orElse(List.of());
  }

  private String startOf(String folder) {
    return folder.isEmpty() ? prefix : prefix + folder + "/";
  }

  @Override
  public void delete(String key) {
    var unused =
        ifPresent(s3 -> s3.deleteObject(delete -> delete.bucket(bucket).key(prefix + key)));
  }

  private <T> Optional<T> ifPresent(Function<S3Client, T> request) {
    try {
      return Optional.of(request.apply(client()));
    } catch (NoSuchKeyException absent) {
      return Optional.empty();
    } catch (SdkException | UncheckedIOException e) {
      throw failure(e);
    }
  }

  private LakeException failure(RuntimeException e) {
    String why =
        e instanceof S3Exception refusal
            ? "S3 answered "
                + refusal.statusCode()
                + " "
                + Objects.toString(refusal.awsErrorDetails().errorCode(), "with no error code")
            : Text.line(String.valueOf(e.getMessage()), 200);
    return new LakeException(
        "The S3 location %s cannot be used (%s).".formatted(url, why)
            + " Check the bucket, and the credentials, region and endpoint in the AWS variables or profile.",
        e);
  }

  @Override
  public synchronized void close() {
    if (client != null) {
      client.close();
    }
  }
}
