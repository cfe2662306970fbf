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
  /**
   * Every entry has its outcome.
   *
   * @param call the last one, if any was made
   * @param overview null unless the activity that sent has read it, which spares the workflow a
   *     step
   */
  record Done(@Nullable Call call, Totals totals, @Nullable RunOverview overview) implements Step {}

  /**
   * The provider named some entries and charged nobody.
   *
   * @param named the first 100 of them
   * @param overview as in {@link Done}
   */
  record SendRest(Call call, List<LeftOut> named, List<UserId> left, @Nullable RunOverview overview)
      implements Step {}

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
