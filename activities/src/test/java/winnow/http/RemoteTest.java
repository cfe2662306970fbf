package winnow.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mockwebserver3.MockWebServer;
import okhttp3.Headers;
import okhttp3.Request;
import okhttp3.Response;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import winnow.testing.Bank;
import winnow.testing.TestClock;

class RemoteTest {
  @AutoClose final MockWebServer server = new MockWebServer();
  @AutoClose final MockWebServer tokens = new MockWebServer();

  @Test
  void aReadGetsOneMoreTryOnlyUnderATokenThatWasKept() throws Exception {
    server.start();
    tokens.start();
    Stream.of("a", "b", "c", "d")
        .forEach(token -> tokens.enqueue(Bank.reply(200, "{\"access_token\": \"" + token + "\"}")));
    Stream.of(200, 401, 200, 401, 401, 401).forEach(code -> server.enqueue(Bank.reply(code, "")));
    Endpoint.OAuth2 grant =
        new Endpoint.OAuth2(tokens.url("/"), "winnow", "s3cret", Map.of(), false);
    Remote remote =
        new Remote(
            new Endpoint(server.url("/").toString(), Headers.of(), grant, null, null),
            new Secrets(),
            new TestClock("2027-01-04T09:00:00Z"));
    List<Integer> answers = new ArrayList<>();

    for (int read = 0; read < 4; read++) {
      try (Response response =
          remote.fetch(remote.client().build(), new Request.Builder().url(server.url("/")))) {
        answers.add(response.code());
      }
    }

    assertThat(answers).containsExactly(200, 200, 401, 401);
    for (String token : List.of("a", "a", "b", "b", "c", "d")) {
      assertThat(server.takeRequest().getHeaders().get("Authorization"))
          .isEqualTo("Bearer " + token);
    }
  }
}
