module example

go 1.21

require github.com/gowebpki/jcs v1.0.1

// The example copies that release here, since mutate changes only what lies in the subject's folder.
replace github.com/gowebpki/jcs => ./library
