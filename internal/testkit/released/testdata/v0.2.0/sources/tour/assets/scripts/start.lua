function init(e) Scaler.start(e) end
