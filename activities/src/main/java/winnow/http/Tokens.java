package winnow.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Comparators;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import okhttp3.Credentials;
import okhttp3.FormBody;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/** An OAuth2 access token, kept and renewed before it expires. */
final class Tokens {
  private static final Duration ASSUMED_LIFETIME = Duration.ofMinutes(5);
  private static final Duration MOST_MARGIN = Duration.ofMinutes(2);
  private static final int MOST_BYTES = 1 << 20;

  private final Endpoint.OAuth2 grant;
  private final OkHttpClient http;
  private final Secrets secrets;
  private final Clock clock;
  private String token = "";
  private Instant renewAt = Instant.MIN;

  /** Set without the lock, so that a call that got a 401 does not wait for another's renewal. */
  private final Set<String> refused = ConcurrentHashMap.newKeySet();

  /** {@code kept} is false if the token was issued for this very request. */
  record Token(String value, boolean kept) {}

  Tokens(Endpoint.OAuth2 grant, OkHttpClient http, Secrets secrets, Clock clock) {
    this.grant = grant;
    this.http = http.newBuilder().callTimeout(Duration.ofSeconds(30)).build();
    this.secrets = secrets;
    this.clock = clock;
    secrets.add(grant.clientSecret());
    secrets.addNamed("Authorization", basic());
    grant.fields().forEach(secrets::addNamed);
  }

  synchronized Token get() throws NoTokenException {
    boolean kept = clock.instant().isBefore(renewAt) && !refused.contains(token);
    if (!kept) {
      renew();
      refused.clear();
    }
    return new Token(token, kept);
  }

  /** The next request gets a new token, unless this one was replaced already. */
  void refused(Token old) {
    refused.add(old.value());
  }

  private void renew() throws NoTokenException {
    Instant asked = clock.instant();
    try (Response response = http.newCall(request()).execute()) {
      if (!response.isSuccessful()) {
        throw new NoTokenException(
            "answered HTTP " + response.code() + explanation(response),
            response.code() >= 500 || response.code() == 429 || response.code() == 408);
      }
      JsonNode answer = json(response);
      JsonNode access = answer.path("access_token");
      if (!access.isTextual() || !access.asText().matches("[!-~]+")) {
        throw new NoTokenException("gave no access_token" + explanation(response), false);
      }
      token = access.asText();
      secrets.add(token);
      Duration lifetime =
          Duration.ofSeconds(answer.path("expires_in").asInt((int) ASSUMED_LIFETIME.toSeconds()));
      renewAt = asked.plus(lifetime).minus(Comparators.min(lifetime.dividedBy(2), MOST_MARGIN));
    } catch (JsonProcessingException e) {
      throw new NoTokenException("did not answer with JSON", true);
    } catch (IOException e) {
      throw new NoTokenException("was not reached: " + Remote.problem(e), true);
    }
  }

  private Request request() {
    Request.Builder request =
        new Request.Builder().url(grant.tokenUrl()).header("Accept", "application/json");
    FormBody.Builder form = new FormBody.Builder().add("grant_type", "client_credentials");
    grant.fields().forEach(form::add);
    if (grant.secretInBody()) {
      form.add("client_id", grant.clientId()).add("client_secret", grant.clientSecret());
    } else {
      request.header("Authorization", basic());
    }
    return request.post(form.build()).build();
  }

  private static JsonNode json(Response response) throws IOException {
    return Json.MAPPER.readTree(response.peekBody(MOST_BYTES).string());
  }

  /** The endpoint's own error and description (RFC 6749, section 5.2), if it gave them. */
  private String explanation(Response response) {
    try {
      JsonNode answer = json(response);
      String said =
          Stream.of(answer.path("error"), answer.path("error_description"))
              .filter(JsonNode::isTextual)
              .map(JsonNode::asText)
              .collect(joining(": "));
      return said.isBlank() ? "" : " (" + Text.line(secrets.blank(said), 300) + ")";
    } catch (IOException notJson) {
      return "";
    }
  }

  /** RFC 6749, section 2.3.1. */
  private String basic() {
    return Credentials.basic(
        URLEncoder.encode(grant.clientId(), UTF_8), URLEncoder.encode(grant.clientSecret(), UTF_8));
  }
}
