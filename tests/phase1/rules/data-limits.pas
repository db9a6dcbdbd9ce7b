program large(output);
type
  widest = set of -32768..32767;
  wider = set of 0..65536;
  vast = array [integer, integer, integer] of real;
var
  huge: array [integer] of real;
begin
end.
