package winnow.workflows;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import org.jspecify.annotations.Nullable;

/**
 * The answer to the {@code status} query.
 *
 * @param attempt what a decision must name; null unless an attempt waits for a person
 * @param cause null unless the run needs attention, and in a client that is older than the cause
 * @param detail one line for a person
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Status(
    CollectionState state, @Nullable String attempt, @Nullable Cause cause, String detail) {}
