program large(output);
type
  widest = set of -32768..32767;
  wider = set of 0..65536;
  long = array [0..maxint] of char;
  count = 1..maxint;
  vast = array [count, count, count] of real;
var
  huge: array [count, 1..2] of real;
begin
end.
