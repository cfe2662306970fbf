package winnow.workflows;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A debt as services and people see it.
 *
 * @param userId null if no entry of the debt is on record
 * @param amount a plain decimal in major units: that of its charge, or else the current one
 * @param tries how often it was charged or rejected
 * @param code the reason or return code of its last failure
 * @param retryOn the day on which a planned retry would take the money
 * @param why why an owed debt will not be sent by itself
 * @param version rises with each change, and never falls
 */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
@JsonIgnoreProperties(ignoreUnknown = true)
public record DebtView(
    @Nullable String reference,
    @Nullable UserId userId,
    DebtState state,
    @Nullable String amount,
    @Nullable String currency,
    int tries,
    @Nullable String code,
    @Nullable LocalDate retryOn,
    @Nullable String why,
    long version) {}
