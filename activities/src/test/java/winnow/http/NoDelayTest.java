package winnow.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import org.junit.jupiter.api.Test;

class NoDelayTest {
  @Test
  void theSocketSendsAtOnceByTheTimeTheRequestIsWritten() throws IOException {
    List<Boolean> noDelay = new ArrayList<>();
    OkHttpClient client =
        new OkHttpClient.Builder()
            .addNetworkInterceptor(new NoDelay())
            .addNetworkInterceptor(
                chain -> {
                  noDelay.add(chain.connection().socket().getTcpNoDelay());
                  return chain.proceed(chain.request());
                })
            .build();
    try (MockWebServer server = new MockWebServer()) {
      server.enqueue(new MockResponse.Builder().build());
      server.start(InetAddress.getLoopbackAddress(), 0);

      client
          .newCall(new Request.Builder().url("http://127.0.0.1:" + server.getPort()).build())
          .execute()
          .close();
    }

    assertThat(noDelay).containsExactly(true);
  }
}
