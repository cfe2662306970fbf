package winnow.temporal;

import io.grpc.CallOptions;
import io.grpc.Grpc;
import io.grpc.HandlerRegistry;
import io.grpc.InsecureChannelCredentials;
import io.grpc.InsecureServerCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerCredentials;
import io.grpc.ServerMethodDefinition;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import winnow.testing.TemporalServer;

/** A gRPC proxy in front of the tests' Temporal server, as Temporal Cloud has one. */
public final class Gateway implements AutoCloseable {
  /**
   * Sees each call first. Returns true if it has dealt with the call, which is then not passed on.
   */
  public interface Rule {
    boolean handles(String method, Metadata headers, StreamObserver<byte[]> answer);
  }

  private static final MethodDescriptor.Marshaller<byte[]> BYTES =
      new MethodDescriptor.Marshaller<>() {
        @Override
        public InputStream stream(byte[] value) {
          return new ByteArrayInputStream(value);
        }

        @Override
        public byte[] parse(InputStream stream) {
          try {
            return stream.readAllBytes();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        }
      };

  public volatile Rule rule = (method, headers, answer) -> false;

  private final ManagedChannel temporal =
      Grpc.newChannelBuilder(
              TemporalServer.shared().environment().get("TEMPORAL_ADDRESS"),
              InsecureChannelCredentials.create())
          .build();
  private final io.grpc.Server front;

  public Gateway() throws IOException {
    this(InsecureServerCredentials.create());
  }

  public Gateway(ServerCredentials credentials) throws IOException {
    front =
        NettyServerBuilder.forAddress(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), credentials)
            .fallbackHandlerRegistry(
                new HandlerRegistry() {
                  @Override
                  public ServerMethodDefinition<?, ?> lookupMethod(String name, String authority) {
                    return ServerMethodDefinition.create(
                        MethodDescriptor.newBuilder(BYTES, BYTES)
                            .setType(MethodDescriptor.MethodType.UNARY)
                            .setFullMethodName(name)
                            .build(),
                        Gateway.this::serve);
                  }
                })
            .build()
            .start();
  }

  /** For a rule: fails the call. */
  public static boolean refuse(StreamObserver<byte[]> answer, Status status) {
    answer.onError(status.asRuntimeException());
    return true;
  }

  private ServerCall.Listener<byte[]> serve(ServerCall<byte[], byte[]> call, Metadata headers) {
    MethodDescriptor<byte[], byte[]> method = call.getMethodDescriptor();
    return ServerCalls.<byte[], byte[]>asyncUnaryCall(
            (request, answer) -> {
              if (!rule.handles(method.getBareMethodName(), headers, answer)) {
                ClientCalls.asyncUnaryCall(
                    temporal.newCall(method, CallOptions.DEFAULT), request, answer);
              }
            })
        .startCall(call, headers);
  }

  public Map<String, String> environment() {
    return Map.of("TEMPORAL_ADDRESS", "127.0.0.1:" + front.getPort());
  }

  @Override
  public void close() {
    front.shutdownNow();
    temporal.shutdownNow();
  }
}
