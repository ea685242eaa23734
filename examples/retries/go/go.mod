module adapter

go 1.25

require (
	github.com/hashicorp/go-retryablehttp v0.7.8
	github.com/peterhellberg/link v1.3.0
)

require github.com/hashicorp/go-cleanhttp v0.5.2 // indirect
