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
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc.WorkflowServiceBlockingStub;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.envconfig.ClientConfigProfile;
import io.temporal.envconfig.LoadClientConfigProfileOptions;
import io.temporal.serviceclient.GrpcCompression;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import winnow.http.Remote;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/** A connection to the Temporal server, found as Temporal's own tools find it. */
public final class Server implements AutoCloseable {
  private static final Duration ANSWER_LIMIT = Duration.ofSeconds(5);
  private static final Duration BUSY_LIMIT = Duration.ofSeconds(20);
  private static final Duration PROBE_GRACE = Duration.ofSeconds(2);
  private static final Duration PROBE_LIMIT = Duration.ofSeconds(30);

  /** A ping sent after a call timed out. While it is overdue, the server counts as frozen. */
  private record Probe(Future<?> answer, long dueNanos) {}

  private static final Set<Status.Code> NO_ANSWER =
      Set.of(Status.Code.UNAVAILABLE, Status.Code.DEADLINE_EXCEEDED);

  private final WorkflowServiceStubs service;
  private final WorkflowClient client;
  private final String address;
  private final DeniedPolls deniedPolls = new DeniedPolls();
  private volatile @Nullable Probe probe;

  /**
   * Not gRPC's shared one, which outlives a channel and so holds each command's exit up by 0.3 s.
   */
  private final EventLoopGroup network =
      new NioEventLoopGroup(1, new DefaultThreadFactory("temporal", true));

  private Server(ClientConfigProfile profile, String identity, @Nullable Scope metrics) {
    address = Objects.requireNonNullElse(profile.getAddress(), "127.0.0.1:7233");
    WorkflowClientOptions clientOptions =
        WorkflowClientOptions.newBuilder(profile.toWorkflowClientOptions())
            .setIdentity(identity)
            .setDataConverter(Json.CONVERTER)
            .validateAndBuildWithDefaults();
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
            .addGrpcClientInterceptor(new NamespaceHeader(clientOptions.getNamespace()))
            .addGrpcClientInterceptor(deniedPolls)
            // Payloads are small, and mostly IDs that do not shrink.
            .setGrpcCompression(GrpcCompression.NONE);
    if (metrics != null) {
      options.setMetricsScope(metrics);
    }
    service = WorkflowServiceStubs.newServiceStubs(options.build());
    client = WorkflowClient.newInstance(service, clientOptions);
  }

  /** Reads the connection settings, and does not call the server yet. */
  public static Server open(
      Map<String, String> environment, String identity, @Nullable Scope metrics) {
    try {
      return new Server(
          ClientConfigProfile.load(
              LoadClientConfigProfileOptions.newBuilder().setEnvOverrides(environment).build()),
          identity,
          metrics);
    } catch (IOException | RuntimeException e) {
      // The SDK wraps a file that it cannot read in a plain RuntimeException.
      String why =
          e.getCause() instanceof FileSystemException file
              ? "the file "
                  + file.getFile()
                  + (file instanceof NoSuchFileException ? " does not exist" : " cannot be read")
              : String.valueOf(e.getMessage());
      throw new TemporalException(
          "The Temporal connection settings (TEMPORAL_* or temporal.toml) cannot be used: "
              + Text.line(why, 300),
          e);
    }
  }

  /**
   * Throws {@link TemporalException} within seconds if the server or the namespace is not there.
   */
  public static Server connect(
      Map<String, String> environment, String identity, @Nullable Scope metrics) {
    Server server = open(environment, identity, metrics);
    try {
      server.ping();
      return server;
    } catch (TemporalException e) {
      server.close();
      throw e;
    }
  }

  /** Throws {@link TemporalException} unless the server answers and has the namespace. */
  public void ping() {
    var unused = ask(stub -> stub.describeNamespace(describeNamespace()));
  }

  /** Throws {@link TemporalException} if the server has lately refused a worker's polls. */
  public void requirePollsAccepted() {
    Optional<StatusRuntimeException> denial = deniedPolls.recent().map(Status::asRuntimeException);
    if (denial.isPresent()) {
      throw new TemporalException(
          "This worker is given no tasks. " + problem(denial.get()), denial.get());
    }
  }

  private DescribeNamespaceRequest describeNamespace() {
    return DescribeNamespaceRequest.newBuilder().setNamespace(namespace()).build();
  }

  public WorkflowClient client() {
    return client;
  }

  public String namespace() {
    return client.getOptions().getNamespace();
  }

  public String identity() {
    return client.getOptions().getIdentity();
  }

  public String address() {
    return address;
  }

  /**
   * Makes one call that is safe to repeat, and throws {@link TemporalException} if it fails. It
   * waits 5 s for an answer. If Temporal says that it is busy, it tries again for up to 20 s.
   */
  public <T> T ask(Function<WorkflowServiceBlockingStub, T> call) {
    failIfFrozen();
    long giveUp = System.nanoTime() + BUSY_LIMIT.toNanos();
    for (int tries = 1; ; tries++) {
      try {
        return call.apply(service.blockingStub().withDeadlineAfter(ANSWER_LIMIT));
      } catch (StatusRuntimeException e) {
        if (e.getStatus().getCode() == Status.Code.DEADLINE_EXCEEDED) {
          startProbe();
        }
        if (!isWorthAnotherTry(e, tries)
            || System.nanoTime() > giveUp
            || Thread.currentThread().isInterrupted()) {
          throw new TemporalException(problem(e), e);
        }
        // At random, so that workers under one rate limit do not all try again together.
        LockSupport.parkNanos(
            TimeUnit.MILLISECONDS.toNanos(ThreadLocalRandom.current().nextLong(100, 600)));
      }
    }
  }

  /** Like {@link #ask}, but empty if Temporal answers with the {@code expected} error. */
  public <T> Optional<T> askUnless(
      Status.Code expected, Function<WorkflowServiceBlockingStub, T> call) {
    try {
      return Optional.of(ask(call));
    } catch (TemporalException e) {
      if (is(e, expected)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** A rate limit, or a brief fault in the server itself. A failure to connect has a cause. */
  private static boolean isWorthAnotherTry(StatusRuntimeException e, int tries) {
    Status.Code code = e.getStatus().getCode();
    return code == Status.Code.RESOURCE_EXHAUSTED
        || (code == Status.Code.UNAVAILABLE && e.getCause() == null && tries < 3);
  }

  private synchronized void startProbe() {
    Probe last = probe;
    if (last == null || last.answer().isDone()) {
      // Not the future stub: on a new connection it first blocks to ask for the server's features.
      FutureTask<?> ping =
          new FutureTask<>(
              () ->
                  service
                      .blockingStub()
                      .withDeadlineAfter(PROBE_LIMIT)
                      .describeNamespace(describeNamespace()));
      new DefaultThreadFactory("temporal-probe", true).newThread(ping).start();
      probe = new Probe(ping, System.nanoTime() + PROBE_GRACE.toNanos());
    }
  }

  /** Without this, a command that makes 200 calls to a frozen server would wait 200 times. */
  private void failIfFrozen() {
    Probe last = probe;
    if (last == null || last.answer().isDone()) {
      return;
    }
    try {
      var unused = last.answer().get(last.dueNanos() - System.nanoTime(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      StatusRuntimeException silence = Status.DEADLINE_EXCEEDED.asRuntimeException();
      throw new TemporalException(problem(silence), silence);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      // The call that follows finds out for itself what is wrong.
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

  public static boolean isUnreachable(TemporalException e) {
    return e.getCause() instanceof StatusRuntimeException cause && isSilence(cause);
  }

  /** Whether the server is down or busy, so that waiting may help. */
  public static boolean isTemporary(TemporalException e) {
    return isUnreachable(e) || is(e, Status.Code.RESOURCE_EXHAUSTED);
  }

  public static boolean is(TemporalException e, Status.Code code) {
    return e.getCause() instanceof StatusRuntimeException cause
        && cause.getStatus().getCode() == code;
  }

  @Override
  public void close() {
    service.shutdownNow();
    // The channel closes on other threads, and gRPC prints stack traces if its loop has gone first.
    // The loop's thread is a daemon, so one that is left holds nothing up.
    if (service.awaitTermination(1, TimeUnit.SECONDS)) {
      var unused = network.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
    }
  }
}
