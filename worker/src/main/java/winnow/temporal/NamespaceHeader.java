package winnow.temporal;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;

/**
 * Puts the {@code temporal-namespace} header on every call, exactly once. Temporal Cloud routes by
 * it, and the SDK adds it only to the calls that go through a {@code WorkflowClient}.
 */
record NamespaceHeader(String namespace) implements ClientInterceptor {
  static final Metadata.Key<String> KEY =
      Metadata.Key.of("temporal-namespace", Metadata.ASCII_STRING_MARSHALLER);

  @Override
  public <Q, A> ClientCall<Q, A> interceptCall(
      MethodDescriptor<Q, A> method, CallOptions options, Channel next) {
    return new ForwardingClientCall.SimpleForwardingClientCall<>(next.newCall(method, options)) {
      @Override
      public void start(Listener<A> listener, Metadata headers) {
        headers.discardAll(KEY);
        headers.put(KEY, namespace);
        super.start(listener, headers);
      }
    };
  }
}
