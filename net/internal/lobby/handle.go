package lobby

// Handle carries a [Cluster] through a user's code, and shows that code none of its methods. An exported type embeds it.
type Handle struct{ held Cluster }

// Holder is a type that embeds a [Handle].
type Holder interface{ cluster() Cluster }

func (h Handle) cluster() Cluster { return h.held }

// Hold returns a handle of a cluster.
func Hold(cluster Cluster) Handle { return Handle{held: cluster} }

// HeldBy returns what was given to [Hold].
func HeldBy(holder Holder) Cluster { return holder.cluster() }
