// Code generated from register.tmpl. DO NOT EDIT.

package script

// Command0 registers a command of 0 arguments. [Group] describes the signature.
func Command0(p *Group, signature, doc string, run func() error) {
	fn := p.declare(signature, doc, run)

	fn.run = func(_ []Value, _ *Value) error {

		return fn.failed(run())
	}
}

// Query0 registers a query of 0 arguments. [Group] describes the signature.
func Query0[R any](p *Group, signature, doc string, run func() (R, error)) {
	fn := p.declare(signature, doc, run)

	encode := encoderFor[R](fn)
	fn.run = func(_ []Value, out *Value) error {

		result, err := run()
		if err != nil {
			return fn.failed(err)
		}
		*out, err = encode(result, out.Data)
		return fn.failed(err)
	}
}

// Command1 registers a command of 1 argument. [Group] describes the signature.
func Command1[A any](p *Group, signature, doc string, run func(A) error) {
	fn := p.declare(signature, doc, run)
	decodeA := decoderFor[A](fn, 0)
	hooked := p.registry.codec.Hook != nil
	fn.run = func(args []Value, _ *Value) error {
		var a A
		if hooked || !takeNumber(&a, &args[0]) {
			var err error
			a, err = decodeA(&args[0])
			if err != nil {
				return err
			}
		}
		return fn.failed(run(a))
	}
}

// Query1 registers a query of 1 argument. [Group] describes the signature.
func Query1[A, R any](p *Group, signature, doc string, run func(A) (R, error)) {
	fn := p.declare(signature, doc, run)
	decodeA := decoderFor[A](fn, 0)
	hooked := p.registry.codec.Hook != nil
	encode := encoderFor[R](fn)
	fn.run = func(args []Value, out *Value) error {
		var a A
		if hooked || !takeNumber(&a, &args[0]) {
			var err error
			a, err = decodeA(&args[0])
			if err != nil {
				return err
			}
		}
		result, err := run(a)
		if err != nil {
			return fn.failed(err)
		}
		*out, err = encode(result, out.Data)
		return fn.failed(err)
	}
}

// Command2 registers a command of 2 arguments. [Group] describes the signature.
func Command2[A, B any](p *Group, signature, doc string, run func(A, B) error) {
	fn := p.declare(signature, doc, run)
	decodeA := decoderFor[A](fn, 0)
	decodeB := decoderFor[B](fn, 1)
	hooked := p.registry.codec.Hook != nil
	fn.run = func(args []Value, _ *Value) error {
		var a A
		if hooked || !takeNumber(&a, &args[0]) {
			var err error
			a, err = decodeA(&args[0])
			if err != nil {
				return err
			}
		}
		var b B
		if hooked || !takeNumber(&b, &args[1]) {
			var err error
			b, err = decodeB(&args[1])
			if err != nil {
				return err
			}
		}
		return fn.failed(run(a, b))
	}
}

// Query2 registers a query of 2 arguments. [Group] describes the signature.
func Query2[A, B, R any](p *Group, signature, doc string, run func(A, B) (R, error)) {
	fn := p.declare(signature, doc, run)
	decodeA := decoderFor[A](fn, 0)
	decodeB := decoderFor[B](fn, 1)
	hooked := p.registry.codec.Hook != nil
	encode := encoderFor[R](fn)
	fn.run = func(args []Value, out *Value) error {
		var a A
		if hooked || !takeNumber(&a, &args[0]) {
			var err error
			a, err = decodeA(&args[0])
			if err != nil {
				return err
			}
		}
		var b B
		if hooked || !takeNumber(&b, &args[1]) {
			var err error
			b, err = decodeB(&args[1])
			if err != nil {
				return err
			}
		}
		result, err := run(a, b)
		if err != nil {
			return fn.failed(err)
		}
		*out, err = encode(result, out.Data)
		return fn.failed(err)
	}
}

// Command3 registers a command of 3 arguments. [Group] describes the signature.
func Command3[A, B, C any](p *Group, signature, doc string, run func(A, B, C) error) {
	fn := p.declare(signature, doc, run)
	decodeA := decoderFor[A](fn, 0)
	decodeB := decoderFor[B](fn, 1)
	decodeC := decoderFor[C](fn, 2)
	hooked := p.registry.codec.Hook != nil
	fn.run = func(args []Value, _ *Value) error {
		var a A
		if hooked || !takeNumber(&a, &args[0]) {
			var err error
			a, err = decodeA(&args[0])
			if err != nil {
				return err
			}
		}
		var b B
		if hooked || !takeNumber(&b, &args[1]) {
			var err error
			b, err = decodeB(&args[1])
			if err != nil {
				return err
			}
		}
		var c C
		if hooked || !takeNumber(&c, &args[2]) {
			var err error
			c, err = decodeC(&args[2])
			if err != nil {
				return err
			}
		}
		return fn.failed(run(a, b, c))
	}
}

// Query3 registers a query of 3 arguments. [Group] describes the signature.
func Query3[A, B, C, R any](p *Group, signature, doc string, run func(A, B, C) (R, error)) {
	fn := p.declare(signature, doc, run)
	decodeA := decoderFor[A](fn, 0)
	decodeB := decoderFor[B](fn, 1)
	decodeC := decoderFor[C](fn, 2)
	hooked := p.registry.codec.Hook != nil
	encode := encoderFor[R](fn)
	fn.run = func(args []Value, out *Value) error {
		var a A
		if hooked || !takeNumber(&a, &args[0]) {
			var err error
			a, err = decodeA(&args[0])
			if err != nil {
				return err
			}
		}
		var b B
		if hooked || !takeNumber(&b, &args[1]) {
			var err error
			b, err = decodeB(&args[1])
			if err != nil {
				return err
			}
		}
		var c C
		if hooked || !takeNumber(&c, &args[2]) {
			var err error
			c, err = decodeC(&args[2])
			if err != nil {
				return err
			}
		}
		result, err := run(a, b, c)
		if err != nil {
			return fn.failed(err)
		}
		*out, err = encode(result, out.Data)
		return fn.failed(err)
	}
}

// Command4 registers a command of 4 arguments. [Group] describes the signature.
func Command4[A, B, C, D any](p *Group, signature, doc string, run func(A, B, C, D) error) {
	fn := p.declare(signature, doc, run)
	decodeA := decoderFor[A](fn, 0)
	decodeB := decoderFor[B](fn, 1)
	decodeC := decoderFor[C](fn, 2)
	decodeD := decoderFor[D](fn, 3)
	hooked := p.registry.codec.Hook != nil
	fn.run = func(args []Value, _ *Value) error {
		var a A
		if hooked || !takeNumber(&a, &args[0]) {
			var err error
			a, err = decodeA(&args[0])
			if err != nil {
				return err
			}
		}
		var b B
		if hooked || !takeNumber(&b, &args[1]) {
			var err error
			b, err = decodeB(&args[1])
			if err != nil {
				return err
			}
		}
		var c C
		if hooked || !takeNumber(&c, &args[2]) {
			var err error
			c, err = decodeC(&args[2])
			if err != nil {
				return err
			}
		}
		var d D
		if hooked || !takeNumber(&d, &args[3]) {
			var err error
			d, err = decodeD(&args[3])
			if err != nil {
				return err
			}
		}
		return fn.failed(run(a, b, c, d))
	}
}

// Query4 registers a query of 4 arguments. [Group] describes the signature.
func Query4[A, B, C, D, R any](p *Group, signature, doc string, run func(A, B, C, D) (R, error)) {
	fn := p.declare(signature, doc, run)
	decodeA := decoderFor[A](fn, 0)
	decodeB := decoderFor[B](fn, 1)
	decodeC := decoderFor[C](fn, 2)
	decodeD := decoderFor[D](fn, 3)
	hooked := p.registry.codec.Hook != nil
	encode := encoderFor[R](fn)
	fn.run = func(args []Value, out *Value) error {
		var a A
		if hooked || !takeNumber(&a, &args[0]) {
			var err error
			a, err = decodeA(&args[0])
			if err != nil {
				return err
			}
		}
		var b B
		if hooked || !takeNumber(&b, &args[1]) {
			var err error
			b, err = decodeB(&args[1])
			if err != nil {
				return err
			}
		}
		var c C
		if hooked || !takeNumber(&c, &args[2]) {
			var err error
			c, err = decodeC(&args[2])
			if err != nil {
				return err
			}
		}
		var d D
		if hooked || !takeNumber(&d, &args[3]) {
			var err error
			d, err = decodeD(&args[3])
			if err != nil {
				return err
			}
		}
		result, err := run(a, b, c, d)
		if err != nil {
			return fn.failed(err)
		}
		*out, err = encode(result, out.Data)
		return fn.failed(err)
	}
}

// Command5 registers a command of 5 arguments. [Group] describes the signature.
func Command5[A, B, C, D, E any](p *Group, signature, doc string, run func(A, B, C, D, E) error) {
	fn := p.declare(signature, doc, run)
	decodeA := decoderFor[A](fn, 0)
	decodeB := decoderFor[B](fn, 1)
	decodeC := decoderFor[C](fn, 2)
	decodeD := decoderFor[D](fn, 3)
	decodeE := decoderFor[E](fn, 4)
	hooked := p.registry.codec.Hook != nil
	fn.run = func(args []Value, _ *Value) error {
		var a A
		if hooked || !takeNumber(&a, &args[0]) {
			var err error
			a, err = decodeA(&args[0])
			if err != nil {
				return err
			}
		}
		var b B
		if hooked || !takeNumber(&b, &args[1]) {
			var err error
			b, err = decodeB(&args[1])
			if err != nil {
				return err
			}
		}
		var c C
		if hooked || !takeNumber(&c, &args[2]) {
			var err error
			c, err = decodeC(&args[2])
			if err != nil {
				return err
			}
		}
		var d D
		if hooked || !takeNumber(&d, &args[3]) {
			var err error
			d, err = decodeD(&args[3])
			if err != nil {
				return err
			}
		}
		var e E
		if hooked || !takeNumber(&e, &args[4]) {
			var err error
			e, err = decodeE(&args[4])
			if err != nil {
				return err
			}
		}
		return fn.failed(run(a, b, c, d, e))
	}
}

// Query5 registers a query of 5 arguments. [Group] describes the signature.
func Query5[A, B, C, D, E, R any](p *Group, signature, doc string, run func(A, B, C, D, E) (R, error)) {
	fn := p.declare(signature, doc, run)
	decodeA := decoderFor[A](fn, 0)
	decodeB := decoderFor[B](fn, 1)
	decodeC := decoderFor[C](fn, 2)
	decodeD := decoderFor[D](fn, 3)
	decodeE := decoderFor[E](fn, 4)
	hooked := p.registry.codec.Hook != nil
	encode := encoderFor[R](fn)
	fn.run = func(args []Value, out *Value) error {
		var a A
		if hooked || !takeNumber(&a, &args[0]) {
			var err error
			a, err = decodeA(&args[0])
			if err != nil {
				return err
			}
		}
		var b B
		if hooked || !takeNumber(&b, &args[1]) {
			var err error
			b, err = decodeB(&args[1])
			if err != nil {
				return err
			}
		}
		var c C
		if hooked || !takeNumber(&c, &args[2]) {
			var err error
			c, err = decodeC(&args[2])
			if err != nil {
				return err
			}
		}
		var d D
		if hooked || !takeNumber(&d, &args[3]) {
			var err error
			d, err = decodeD(&args[3])
			if err != nil {
				return err
			}
		}
		var e E
		if hooked || !takeNumber(&e, &args[4]) {
			var err error
			e, err = decodeE(&args[4])
			if err != nil {
				return err
			}
		}
		result, err := run(a, b, c, d, e)
		if err != nil {
			return fn.failed(err)
		}
		*out, err = encode(result, out.Data)
		return fn.failed(err)
	}
}

// Command6 registers a command of 6 arguments. [Group] describes the signature.
func Command6[A, B, C, D, E, F any](p *Group, signature, doc string, run func(A, B, C, D, E, F) error) {
	fn := p.declare(signature, doc, run)
	decodeA := decoderFor[A](fn, 0)
	decodeB := decoderFor[B](fn, 1)
	decodeC := decoderFor[C](fn, 2)
	decodeD := decoderFor[D](fn, 3)
	decodeE := decoderFor[E](fn, 4)
	decodeF := decoderFor[F](fn, 5)
	hooked := p.registry.codec.Hook != nil
	fn.run = func(args []Value, _ *Value) error {
		var a A
		if hooked || !takeNumber(&a, &args[0]) {
			var err error
			a, err = decodeA(&args[0])
			if err != nil {
				return err
			}
		}
		var b B
		if hooked || !takeNumber(&b, &args[1]) {
			var err error
			b, err = decodeB(&args[1])
			if err != nil {
				return err
			}
		}
		var c C
		if hooked || !takeNumber(&c, &args[2]) {
			var err error
			c, err = decodeC(&args[2])
			if err != nil {
				return err
			}
		}
		var d D
		if hooked || !takeNumber(&d, &args[3]) {
			var err error
			d, err = decodeD(&args[3])
			if err != nil {
				return err
			}
		}
		var e E
		if hooked || !takeNumber(&e, &args[4]) {
			var err error
			e, err = decodeE(&args[4])
			if err != nil {
				return err
			}
		}
		var f F
		if hooked || !takeNumber(&f, &args[5]) {
			var err error
			f, err = decodeF(&args[5])
			if err != nil {
				return err
			}
		}
		return fn.failed(run(a, b, c, d, e, f))
	}
}

// Query6 registers a query of 6 arguments. [Group] describes the signature.
func Query6[A, B, C, D, E, F, R any](p *Group, signature, doc string, run func(A, B, C, D, E, F) (R, error)) {
	fn := p.declare(signature, doc, run)
	decodeA := decoderFor[A](fn, 0)
	decodeB := decoderFor[B](fn, 1)
	decodeC := decoderFor[C](fn, 2)
	decodeD := decoderFor[D](fn, 3)
	decodeE := decoderFor[E](fn, 4)
	decodeF := decoderFor[F](fn, 5)
	hooked := p.registry.codec.Hook != nil
	encode := encoderFor[R](fn)
	fn.run = func(args []Value, out *Value) error {
		var a A
		if hooked || !takeNumber(&a, &args[0]) {
			var err error
			a, err = decodeA(&args[0])
			if err != nil {
				return err
			}
		}
		var b B
		if hooked || !takeNumber(&b, &args[1]) {
			var err error
			b, err = decodeB(&args[1])
			if err != nil {
				return err
			}
		}
		var c C
		if hooked || !takeNumber(&c, &args[2]) {
			var err error
			c, err = decodeC(&args[2])
			if err != nil {
				return err
			}
		}
		var d D
		if hooked || !takeNumber(&d, &args[3]) {
			var err error
			d, err = decodeD(&args[3])
			if err != nil {
				return err
			}
		}
		var e E
		if hooked || !takeNumber(&e, &args[4]) {
			var err error
			e, err = decodeE(&args[4])
			if err != nil {
				return err
			}
		}
		var f F
		if hooked || !takeNumber(&f, &args[5]) {
			var err error
			f, err = decodeF(&args[5])
			if err != nil {
				return err
			}
		}
		result, err := run(a, b, c, d, e, f)
		if err != nil {
			return fn.failed(err)
		}
		*out, err = encode(result, out.Data)
		return fn.failed(err)
	}
}
