package winnow.workflows.activity;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Cause;
import winnow.workflows.LeftOut;
import winnow.workflows.Totals;
import winnow.workflows.UserId;

/** What the ledger says that a batch's workflow should do next. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "step")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Step.Done.class, name = "done"),
  @JsonSubTypes.Type(value = Step.SendRest.class, name = "refused"),
  @JsonSubTypes.Type(value = Step.Waiting.class, name = "waiting"),
  @JsonSubTypes.Type(value = Step.Parked.class, name = "parked"),
  @JsonSubTypes.Type(value = Step.LookUp.class, name = "look_up")
})
public sealed interface Step {
  /** Every entry has its outcome. {@code call} is the last one, if any was made. */
  record Done(@Nullable Call call, Totals totals) implements Step {}

  /** The provider named some entries and charged nobody. {@code named} holds the first 100. */
  record SendRest(Call call, List<LeftOut> named, List<UserId> left) implements Step {}

  /** Nothing can be sent yet. Look again, after {@code atMost} at the latest. */
  record Waiting(String why, @Nullable Duration atMost) implements Step {}

  /** Only a person can move the batch on. */
  record Parked(Cause cause, String why, @Nullable Call call) implements Step {}

  /**
   * The batch waits or is parked as {@code meanwhile} says, and its attempt is looked up after
   * {@code dueIn}.
   */
  record LookUp(Step meanwhile, String attempt, Duration dueIn) implements Step {}
}
