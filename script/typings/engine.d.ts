declare namespace jengine {
  /** What a package's file exports. Options is the type of the project's setting that has the package's name. */
  interface definition<Options = any> {
    /** Left out, it is the file's. */
    name?: string;
    version?: string;
    description?: string;
    author?: string;
    /** The oldest engine that it works with. */
    engine?: string;
    /** Packages that must be there, and are installed first. */
    dependencies?: readonly string[];
    /** Packages that are installed first if they are there. */
    optional?: readonly string[];
    /** Runs as the engine starts, and again at each reload. What it returns is the package's namespace. */
    install(k: kit<Options>): object | void;
  }

  /** The k that install is given. */
  interface kit<Options = any> {
    /** The project's setting that has the package's name. */
    readonly opts?: Options;
    /** Declares a component. Only in install. */
    component<Fields extends object = { [key: string]: any }>(key: string, definition?: component<Fields>): void;
    /** The entities that have a component. */
    entities(key: string): number[];
    /** Listens to a hook of the engine's or of a package's. Returns a function that cancels it. */
    hook<Name extends string>(name: Name, fn: (...args: Name extends keyof hooks ? hooks[Name] : [data: any]) => void): () => void;
    /** Calls the listeners of one of your own hooks, now. */
    emit<Name extends string>(name: Name, data?: Name extends keyof hooks ? hooks[Name][number] : any): void;
    /** Calls fn in one phase of each frame, lowest priority first. Returns a function that cancels it. */
    system(name: string, phase: phase, priority: number, fn: (dt: number) => void): () => void;
    /** Gives fn a JSON file's data, or another file's text, before the first scene. Only in install. */
    load(path: string, fn: (content: any) => void): void;
    /** The path from the assets folder, for one that starts with ./ or ../ from the package's file. */
    path(path: string): string;
    /** Calls fn as the engine closes. */
    on_quit(fn: () => void): void;
  }

  /** A component of a package's. Its callbacks are given the component itself, and what they write to it is kept. */
  interface component<Fields> {
    doc?: string;
    /** The fields that a scene may set. Each has the type of its default. */
    defaults?: Fields;
    /** The keys of the components that the entity must have too. */
    requires?: readonly string[];
    add?(e: number, component: Fields): void;
    update?(e: number, component: Fields, dt: number): void;
    fixed_update?(e: number, component: Fields, dt: number): void;
    destroy?(e: number, component: Fields): void;
    /** Called after the package is reloaded, and in place of add when a save is loaded. */
    reload?(e: number, component: Fields): void;
  }

  /** The arguments of each hook. To type one of your own, declare this interface again with its name. */
  interface hooks {
    init: [];
    loaded: [];
    reloaded: [];
    frameStart: [dt: number];
    beforeFixedUpdate: [dt: number];
    fixedUpdate: [dt: number];
    afterFixedUpdate: [dt: number];
    beforeUpdate: [dt: number];
    update: [dt: number];
    afterUpdate: [dt: number];
    pausedUpdate: [dt: number];
    render: [alpha: number];
    frameEnd: [dt: number];
    sceneEnter: [name: string, args: any];
    sceneLeave: [name: string];
    objectAdd: [e: number];
    objectDestroy: [e: number];
    debugInspect: [on: boolean];
  }

  type phase = "PreUpdate" | "ScriptExec" | "Physics" | "PostPhysics" | "Animation" | "PreRender" | "Render" | "PostRender";
}
