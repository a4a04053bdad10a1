module example.com/transit

go 1.21
