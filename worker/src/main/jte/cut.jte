@import winnow.report.Excerpt
@import winnow.workflows.format.Text

@param Excerpt<?> excerpt
@param String advice

@if(excerpt.more() > 0)
  <p class="note">Showing ${Text.number(excerpt.shown().size())} of ${Text.number(excerpt.count())}. @template.sentence(advice)</p>
@endif
