package winnow.http;

import java.io.IOException;
import okhttp3.Connection;
import okhttp3.Interceptor;
import okhttp3.Response;

/**
 * A network interceptor that turns on TCP_NODELAY. OkHttp writes a body 8 KiB at a time, and
 * without it the last piece waits for the server's delayed ACK, which takes 40 ms on Linux.
 */
public final class NoDelay implements Interceptor {
  @Override
  public Response intercept(Chain chain) throws IOException {
    Connection connection = chain.connection();
    if (connection != null) {
      connection.socket().setTcpNoDelay(true);
    }
    return chain.proceed(chain.request());
  }
}
