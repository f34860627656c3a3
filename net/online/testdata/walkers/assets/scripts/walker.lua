function init(e)
  if Online.owns(e) then Online.predict(e, require("./walk")) end
end
