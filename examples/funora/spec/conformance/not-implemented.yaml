# Invigil's own file in Funora's format. A skip must cite the key that its scenario requires.
items:
  budget_request_preemption:
    what: Requests that arrive together are served by class, the most urgent first.
    why_not: The Python package has no queue that its clients share.
