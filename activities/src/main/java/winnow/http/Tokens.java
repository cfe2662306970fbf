package winnow.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import okhttp3.Credentials;
import okhttp3.FormBody;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import winnow.workflows.format.Json;

/** An OAuth2 access token, kept and renewed before it expires. */
final class Tokens {
  private static final Duration ASSUMED_LIFE = Duration.ofMinutes(5);
  private static final Duration MOST_MARGIN = Duration.ofMinutes(2);
  private static final int MOST_BYTES = 1 << 20;

  private final Endpoint.OAuth2 grant;
  private final OkHttpClient http;
  private final Secrets secrets;
  private final Clock clock;
  private String token = "";
  private Instant renewAt = Instant.MIN;

  Tokens(Endpoint.OAuth2 grant, OkHttpClient http, Secrets secrets, Clock clock) {
    this.grant = grant;
    this.http = http.newBuilder().callTimeout(Duration.ofSeconds(30)).build();
    this.secrets = secrets;
    this.clock = clock;
    secrets.add(grant.clientSecret());
    secrets.addNamed("Authorization", basic());
  }

  synchronized String get() throws NoTokenException {
    if (!clock.instant().isBefore(renewAt)) {
      renew();
    }
    return token;
  }

  synchronized void forget() {
    renewAt = Instant.MIN;
  }

  private void renew() throws NoTokenException {
    FormBody.Builder form = new FormBody.Builder().add("grant_type", "client_credentials");
    if (grant.scope() != null) {
      form.add("scope", grant.scope());
    }
    Request request =
        new Request.Builder()
            .url(grant.tokenUrl())
            .header("Authorization", basic())
            .header("Accept", "application/json")
            .post(form.build())
            .build();
    Instant asked = clock.instant();
    try (Response response = http.newCall(request).execute()) {
      if (!response.isSuccessful()) {
        throw new NoTokenException(
            "answered HTTP " + response.code(),
            response.code() >= 500 || response.code() == 429 || response.code() == 408);
      }
      JsonNode answer = Json.MAPPER.readTree(response.peekBody(MOST_BYTES).bytes());
      JsonNode access = answer.path("access_token");
      if (!access.isTextual() || !access.asText().matches("[!-~]+")) {
        throw new NoTokenException("gave no access_token", false);
      }
      token = access.asText();
      secrets.add(token);
      Duration life =
          Duration.ofSeconds(answer.path("expires_in").asInt((int) ASSUMED_LIFE.toSeconds()));
      renewAt = asked.plus(life).minus(Collections.min(List.of(life.dividedBy(2), MOST_MARGIN)));
    } catch (JsonProcessingException e) {
      throw new NoTokenException("did not answer with JSON", true);
    } catch (IOException e) {
      throw new NoTokenException("was not reached: " + Remote.problem(e), true);
    }
  }

  /** RFC 6749, section 2.3.1. */
  private String basic() {
    return Credentials.basic(
        URLEncoder.encode(grant.clientId(), UTF_8), URLEncoder.encode(grant.clientSecret(), UTF_8));
  }
}
