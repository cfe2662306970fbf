package winnow.temporal;

import com.uber.m3.tally.Scope;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.envconfig.ClientConfigProfile;
import io.temporal.envconfig.LoadClientConfigProfileOptions;
import io.temporal.serviceclient.GrpcCompression;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import winnow.http.Remote;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/** A connection to the Temporal server, found as Temporal's own tools find it. */
public final class Server implements AutoCloseable {
  private static final long PATIENCE_SECONDS = 5;

  private static final Set<Status.Code> NO_ANSWER =
      Set.of(Status.Code.UNAVAILABLE, Status.Code.DEADLINE_EXCEEDED);

  private final WorkflowServiceStubs service;
  private final WorkflowClient client;
  private final String address;

  /**
   * Not gRPC's shared one, which outlives a channel and so holds each command's exit up by 0.3 s.
   */
  private final EventLoopGroup network =
      new NioEventLoopGroup(1, new DefaultThreadFactory("temporal", true));

  private Server(ClientConfigProfile profile, String identity, @Nullable Scope metrics) {
    address = Objects.requireNonNullElse(profile.getAddress(), "127.0.0.1:7233");
    WorkflowServiceStubsOptions given = profile.toWorkflowServiceStubsOptions();
    WorkflowServiceStubsOptions.Builder options =
        WorkflowServiceStubsOptions.newBuilder(given)
            .setChannelInitializer(
                channel -> {
                  Optional.ofNullable(given.getChannelInitializer())
                      .ifPresent(tls -> tls.accept(channel));
                  ((NettyChannelBuilder) channel)
                      .eventLoopGroup(network)
                      .channelType(NioSocketChannel.class);
                })

            // Payloads are small, and mostly IDs that do not shrink.
            .setGrpcCompression(GrpcCompression.NONE);
    if (metrics != null) {
      options.setMetricsScope(metrics);
    }
    service = WorkflowServiceStubs.newServiceStubs(options.build());
    client =
        WorkflowClient.newInstance(
            service,
            WorkflowClientOptions.newBuilder(profile.toWorkflowClientOptions())
                .setIdentity(identity)
                .setDataConverter(Json.CONVERTER)
                .build());
  }

  /**
   * Throws {@link TemporalException} within seconds if the server or the namespace is not there.
   */
  public static Server connect(
      Map<String, String> environment, String identity, @Nullable Scope metrics) {
    Server server;
    try {
      server =
          new Server(
              ClientConfigProfile.load(
                  LoadClientConfigProfileOptions.newBuilder().setEnvOverrides(environment).build()),
              identity,
              metrics);
    } catch (IOException | IllegalArgumentException e) {
      throw new TemporalException(
          "The Temporal connection settings cannot be used: "
              + Text.line(String.valueOf(e.getMessage()), 200),
          e);
    }
    try {
      server.ping();
      return server;
    } catch (TemporalException e) {
      server.close();
      throw e;
    }
  }

  public void ping() {
    var unused =
        ask(
            stub ->
                stub.describeNamespace(
                    DescribeNamespaceRequest.newBuilder().setNamespace(namespace()).build()));
  }

  public WorkflowClient client() {
    return client;
  }

  public String namespace() {
    return client.getOptions().getNamespace();
  }

  public String address() {
    return address;
  }

  /** One call, with no retries: a person is waiting. */
  <T> T ask(Function<WorkflowServiceGrpc.WorkflowServiceBlockingStub, T> call) {
    try {
      return call.apply(
          service.blockingStub().withDeadlineAfter(PATIENCE_SECONDS, TimeUnit.SECONDS));
    } catch (StatusRuntimeException e) {

      throw new TemporalException(problem(e), e);
    }
  }

  private String problem(StatusRuntimeException e) {
    if (isSilence(e)) {
      return "Temporal does not answer at "
          + address
          + ". Start it (`temporal server start-dev`), or set TEMPORAL_ADDRESS.";
    }
    return e.getCause() instanceof SSLException tls
        ? "Temporal at " + address + " cannot be used: " + Remote.problem(tls) + "."
        : "Temporal at " + address + " says: " + Text.line(String.valueOf(e.getMessage()), 300);
  }

  private static boolean isSilence(StatusRuntimeException e) {
    return NO_ANSWER.contains(e.getStatus().getCode()) && !(e.getCause() instanceof SSLException);
  }

  public static boolean isAbsent(TemporalException e) {
    return e.getCause() instanceof StatusRuntimeException cause && isSilence(cause);
  }

  static boolean is(TemporalException e, Status.Code code) {
    return e.getCause() instanceof StatusRuntimeException cause
        && cause.getStatus().getCode() == code;
  }

  @Override
  public void close() {
    service.shutdownNow();
    var unused = network.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
  }
}
