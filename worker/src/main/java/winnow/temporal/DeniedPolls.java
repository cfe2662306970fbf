package winnow.temporal;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall;
import io.grpc.ForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Notices when Temporal denies this worker its tasks, as it does for a key that may only read. The
 * SDK's own warning is turned off, because it prints a stack trace for every failed poll.
 */
final class DeniedPolls implements ClientInterceptor {
  private static final Set<Status.Code> DENIALS =
      Set.of(
          Status.Code.PERMISSION_DENIED,
          Status.Code.UNAUTHENTICATED,
          Status.Code.INVALID_ARGUMENT,
          Status.Code.FAILED_PRECONDITION,
          Status.Code.UNIMPLEMENTED);

  /** Longer than the SDK waits between failed polls, so a denial that lasts is always recent. */
  private static final Duration RECENT = Duration.ofSeconds(75);

  private record Denial(Status status, long atNanos) {}

  private volatile @Nullable Denial last;

  Optional<Status> recent() {
    return Optional.ofNullable(last)
        .filter(denial -> System.nanoTime() - denial.atNanos() < RECENT.toNanos())
        .map(Denial::status);
  }

  @Override
  public <Q, A> ClientCall<Q, A> interceptCall(
      MethodDescriptor<Q, A> method, CallOptions options, Channel next) {
    ClientCall<Q, A> call = next.newCall(method, options);
    if (!method.getFullMethodName().endsWith("/PollWorkflowTaskQueue")
        && !method.getFullMethodName().endsWith("/PollActivityTaskQueue")) {
      return call;
    }
    return new ForwardingClientCall.SimpleForwardingClientCall<>(call) {
      @Override
      public void start(Listener<A> listener, Metadata headers) {
        super.start(noting(listener), headers);
      }
    };
  }

  private <A> ClientCall.Listener<A> noting(ClientCall.Listener<A> listener) {
    return new ForwardingClientCallListener.SimpleForwardingClientCallListener<>(listener) {
      @Override
      public void onClose(Status status, Metadata trailers) {
        if (DENIALS.contains(status.getCode())) {
          last = new Denial(status, System.nanoTime());
        }
        super.onClose(status, trailers);
      }
    };
  }
}
