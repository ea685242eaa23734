module adapter

// Before 1.25, regexp does not know \p{Letter}, which some cases use.
go 1.25

require github.com/santhosh-tekuri/jsonschema/v6 v6.0.3

require golang.org/x/text v0.14.0 // indirect
