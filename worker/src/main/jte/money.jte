@import winnow.ledger.report.DebtState
@import winnow.report.HtmlReport
@import winnow.report.Overview

@param Overview report

<section id="money">
  <h2>Money</h2>
  <p class="note">
    @if(report.figures().bank().isEmpty())
      Nothing was collected.
    @else
      Collected means accepted by the provider. The bank then settles or returns each debit.
    @endif
    ${String.join(" ", report.gapsInSums())}
  </p>
  @for(var totals : report.figures().bank())
    <div class="card">
      <h3>${Overview.currency(totals)}</h3>
      <dl class="tiles">
        @template.sum("lead", "Collected", totals, totals.collected(), "")
        @template.sum("settled", "Settled", totals, totals.settled(), "")
        @template.sum("returned", "Returned", totals, totals.returned(), "return rate " + totals.returnRate() + "%")
        @template.sum("unconfirmed", "Unconfirmed", totals, totals.unconfirmed(), "")
        @if(totals.recovered().entries() > 0)
          @template.sum("recovered", "Recovered", totals, totals.recovered(), "by retries")
        @endif
      </dl>
      <div class="bar" aria-hidden="true">
        !{double whole = HtmlReport.size(totals, totals.collected());}
        @template.bar("settled", HtmlReport.size(totals, totals.settled()), whole)
        @template.bar("returned", HtmlReport.size(totals, totals.returned()), whole)
        @template.bar("unconfirmed", HtmlReport.size(totals, totals.unconfirmed()), whole)
      </div>
    </div>
  @endfor
  <div class="unpaid">
    @template.unpaid("owed", "rejected", "Still owed", report.total(DebtState::isOwed))
    @template.unpaid("in-doubt", "in_doubt", "May have been charged", report.total(DebtState.IN_DOUBT::equals))
    @template.unpaid("on-its-way", "on_its_way", "On its way", report.total(DebtState.ON_ITS_WAY::equals))
  </div>
</section>
