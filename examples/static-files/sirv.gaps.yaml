format: invigil/gaps@1
gaps: []
