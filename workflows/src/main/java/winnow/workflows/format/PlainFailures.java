package winnow.workflows.format;

import io.temporal.api.failure.v1.Failure;
import io.temporal.common.converter.DataConverter;
import io.temporal.common.converter.FailureConverter;
import io.temporal.failure.DefaultFailureConverter;

/**
 * Writes failures without Java stack traces, which would bury the message that a person must read
 * in the Web UI. The worker's log has the trace of any fault in Winnow.
 */
final class PlainFailures implements FailureConverter {
  private final FailureConverter standard = new DefaultFailureConverter();

  @Override
  public RuntimeException failureToException(Failure failure, DataConverter converter) {
    return standard.failureToException(failure, converter);
  }

  @Override
  public Failure exceptionToFailure(Throwable exception, DataConverter converter) {
    return withoutTraces(standard.exceptionToFailure(exception, converter));
  }

  private static Failure withoutTraces(Failure failure) {
    Failure.Builder plain = failure.toBuilder().clearStackTrace();
    if (failure.hasCause()) {
      plain.setCause(withoutTraces(failure.getCause()));
    }
    return plain.build();
  }
}
