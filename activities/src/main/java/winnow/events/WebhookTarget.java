package winnow.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookSigningException;
import io.temporal.api.failure.v1.Failure;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;
import winnow.http.Endpoint;
import winnow.http.NoDelay;
import winnow.http.Remote;

/** A URL that gets each event as a POST, signed as Standard Webhooks has it. */
public record WebhookTarget(String id, HttpUrl url, Webhook signer) implements Target {
  private static final MediaType JSON = MediaType.get("application/json");
  private static final Duration TIMEOUT = Duration.ofSeconds(15);
  private static final OkHttpClient HTTP =
      new OkHttpClient.Builder()
          .followRedirects(false)
          .addNetworkInterceptor(new NoDelay())
          .callTimeout(TIMEOUT)
          .readTimeout(TIMEOUT)
          .build();

  @Override
  public @Nullable Failure deliver(Deliveries.Delivery delivery, Clock clock) {
    long timestamp = clock.instant().getEpochSecond();
    try (Response response = HTTP.newCall(signed(delivery, timestamp)).execute()) {
      return response.isSuccessful()
          ? null
          : new Failure(
              "it answered HTTP " + response.code(),
              response.code(),
              Remote.retryAfter(response, clock));
    } catch (IOException | WebhookSigningException | RuntimeException e) {
      return new Failure(Remote.problem(e));
    }
  }

  private Request signed(Deliveries.Delivery delivery, long timestamp)
      throws WebhookSigningException {
    return new Request.Builder()
        .url(url)
        .header("webhook-id", delivery.id())
        .header("webhook-timestamp", Long.toString(timestamp))
        .header("webhook-signature", signer.sign(delivery.id(), timestamp, delivery.body()))
        .post(RequestBody.create(delivery.body().getBytes(UTF_8), JSON))
        .build();
  }

  @Override
  public String toString() {
    return Endpoint.origin(url);
  }
}
