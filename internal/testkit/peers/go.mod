module github.com/jengine-go/jengine/internal/testkit/peers

go 1.26.0

require github.com/ByteArena/box2d v1.0.2
