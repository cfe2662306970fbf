package winnow.lake.topics;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okio.ByteString;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;
import winnow.http.Endpoint;
import winnow.http.NoTokenException;
import winnow.http.Remote;
import winnow.http.Secrets;
import winnow.lake.store.LakeException;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/**
 * A Confluent-compatible schema registry. Every method throws {@link LakeException} if it gives no
 * clear answer, because a record is written only once and must not be written undecoded by mistake.
 */
public final class SchemaRegistry {
  private static final int MOST_BYTES = 4 << 20;
  private static final int MOST_REFERENCES = 200;
  private static final int MOST_SCHEMAS_KEPT = 500;

  /** The codes for no such subject, version and schema. Any other 404 means a wrong URL. */
  private static final Set<Integer> NOT_FOUND = Set.of(40401, 40402, 40403);

  /** What the registry has under an ID. */
  sealed interface Answer {}

  record Avro(AvroSchema schema) implements Answer {}

  /** Its values are JSON, which needs no schema to be read. */
  record JsonSchema() implements Answer {}

  record Unusable(String why) implements Answer {}

  private final HttpUrl url;
  private final Remote remote;
  private final OkHttpClient http;

  /** An ID's schema never changes. */
  private final Cache<Integer, Answer> known =
      CacheBuilder.newBuilder().maximumSize(MOST_SCHEMAS_KEPT).build();

  public SchemaRegistry(Endpoint endpoint, Clock clock) {
    url = HttpUrl.get(endpoint.url());
    remote = new Remote(endpoint, new Secrets(), clock);
    http = remote.client().callTimeout(Duration.ofSeconds(15)).build();
  }

  /** Proves that it answers as a registry does, by asking for a schema that it will not have. */
  public void check() {
    var unused = schema(Integer.MAX_VALUE);
  }

  Answer schema(int id) {
    Answer answer = known.getIfPresent(id);
    if (answer == null) {
      Optional<JsonNode> found =
          id < 0 ? Optional.empty() : get(List.of("schemas", "ids", String.valueOf(id)));
      if (found.isEmpty()) {
        return new Unusable("The registry has no schema with the ID " + id + ".");
      }
      answer = read(id, found.get());
      known.put(id, answer);
    }
    return answer;
  }

  private Answer read(int id, JsonNode found) {
    String type = found.path("schemaType").asText("AVRO");
    if (type.equals("JSON")) {
      return new JsonSchema();
    }
    if (!type.equals("AVRO")) {
      return new Unusable(
          "The schema %d is %s, not Avro. Protobuf is decoded only for topics in lake.protobuf.messages."
              .formatted(id, Text.line(type, 20)));
    }
    try {
      Schema.Parser parser =
          new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
      return new Avro(new AvroSchema(parse(found, parser, new HashSet<>())));
    } catch (LakeException registryIsDown) {
      throw registryIsDown;
    } catch (RuntimeException e) {
      return new Unusable("The schema " + id + " is not valid Avro: " + e.getMessage());
    }
  }

  /** The parser first learns the named types of the schemas that this one refers to. */
  private Schema parse(JsonNode found, Schema.Parser parser, Set<List<String>> seen) {
    for (JsonNode reference : found.path("references")) {
      String subject = reference.path("subject").asText();
      List<String> path =
          List.of("subjects", subject, "versions", reference.path("version").asText());
      checkArgument(seen.size() <= MOST_REFERENCES, "it refers to over %s others", MOST_REFERENCES);
      if (seen.add(path)) {
        Optional<JsonNode> referred = get(path);
        checkArgument(referred.isPresent(), "the registry lacks its reference %s", subject);
        var unused = parse(referred.get(), parser, seen);
      }
    }
    return parser.parse(found.path("schema").asText());
  }

  /** Empty if the registry says that it has no such schema. */
  private Optional<JsonNode> get(List<String> path) {
    HttpUrl.Builder address = url.newBuilder();
    path.forEach(address::addPathSegment);
    try (Response response = remote.fetch(http, new Request.Builder().url(address.build()))) {
      JsonNode body = json(Remote.bodyInUtf8(response, MOST_BYTES));
      if (response.code() == 404 && NOT_FOUND.contains(body.path("error_code").asInt())) {
        return Optional.empty();
      }
      if (!response.isSuccessful() || !body.path("schema").isTextual()) {
        throw failure("it answered HTTP " + response.code() + ", with no schema of up to 4 MiB");
      }
      return Optional.of(body);
    } catch (NoTokenException e) {
      throw failure(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw failure(Remote.problem(e));
    }
  }

  private static JsonNode json(@Nullable ByteString body) {
    try {
      return body == null ? MissingNode.getInstance() : Json.MAPPER.readTree(body.utf8());
    } catch (JsonProcessingException notJson) {
      return MissingNode.getInstance();
    }
  }

  private LakeException failure(String why) {
    return new LakeException(
        "The schema registry at %s cannot be used: %s.".formatted(Endpoint.origin(url), why)
            + " Records that need it wait in Kafka. Check the registry and lake.registry.");
  }
}
