package typings

import "github.com/jengine-go/jengine/script"

// object is a registered type as scripts see it.
type object struct {
	name, doc  string
	properties []property
	methods    []method
}

type property struct {
	name, doc string
	read      shape
	write     *shape // nil if scripts may only read it
}

type method struct {
	name string
	signature
}

// objectOf describes a class. Its functions take the object first, which a script does not write.
func (c *catalog) objectOf(class *script.Class) object {
	o := object{name: c.declared[class.Type.Elem()], doc: class.Doc}
	for _, accessor := range class.Properties {
		p := property{name: accessor.Name, doc: accessor.Get.Doc, read: c.shapeOf(accessor.Get.Result, output)}
		if accessor.Set != nil {
			p.write = new(c.shapeOf(accessor.Set.Params[1].Type, input))
		}
		o.properties = append(o.properties, p)
	}
	for _, f := range class.Methods {
		o.methods = append(o.methods, method{name: f.Name, signature: c.signatureOf(f, f.Params[1:])})
	}
	return o
}
