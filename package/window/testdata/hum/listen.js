// Taps what goes to the speakers. loudest() gives the strongest frequency there, or 0.
{
  let analyser;
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (to, ...rest) {
    if (to instanceof AudioDestinationNode) {
      analyser = connect.call(this, this.context.createAnalyser());
    }
    return connect.call(this, to, ...rest);
  };
  window.loudest = () => {
    if (!analyser) return 0;
    const levels = new Uint8Array(analyser.frequencyBinCount);
    analyser.getByteFrequencyData(levels);
    return (levels.indexOf(Math.max(...levels)) * analyser.context.sampleRate) / analyser.fftSize;
  };
}
