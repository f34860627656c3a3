function init(e)
  Online.predict(e, require("./walk")) -- which counts only while this client owns it
end
