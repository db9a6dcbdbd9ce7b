program Spectrum;
{ Signal processing with the fast Fourier transform.  A noisy recording of three
  tones is cut into overlapping frames.  The program estimates its power
  spectrum by Welch's method, lists the peaks, and then low-pass filters it by
  fast convolution, which it checks against the direct sum on the first block.
  Input: log2 of the frame length, the length of the recording in frames, the
  number of recordings. }
{$IFDEF FPC}{$MODE TP}{$ENDIF}
{$N+}

const
  MaxFrame = 4096;
  MaxSamples = 262144;
  Taps = 31;

type
  Complex = record
    Re, Im: Double;
  end;
  Frame = array[0..MaxFrame - 1] of Complex;
  Signal = array[0..MaxSamples - 1] of Double;

var
  Twiddle, Work, Response: Frame;
  Window, Power: array[0..MaxFrame - 1] of Double;
  Kernel: array[0..Taps - 1] of Double;
  Recording, Filtered: Signal;
  Bits, N, Frames, Samples, Recordings, Averaged, Seed, R: LongInt;
  EnergyIn, EnergyOut, Worst: Double;

function Noise: Double;
begin
  Seed := (Seed * 1229 + 351750) mod 1664501;
  Noise := Seed / 1664501 - 0.5;
end;

procedure Multiply(var A, B, Product: Complex);
var
  T: Double;
begin
  T := A.Re * B.Re - A.Im * B.Im;
  Product.Im := A.Re * B.Im + A.Im * B.Re;
  Product.Re := T;
end;

procedure MakeTables;
var
  I: LongInt;
  Angle: Double;
begin
  for I := 0 to N - 1 do
  begin
    Angle := 2 * Pi * I / N;
    Twiddle[I].Re := Cos(Angle);
    Twiddle[I].Im := -Sin(Angle);
    Window[I] := (1 - Cos(Angle)) / 2;
    Power[I] := 0;
  end;
end;

procedure BitReverse(var X: Frame);
var
  I, J, K: LongInt;
  T: Complex;
begin
  J := 0;
  for I := 0 to N - 2 do
  begin
    if I < J then
    begin
      T := X[I];
      X[I] := X[J];
      X[J] := T;
    end;
    K := N shr 1;
    while K <= J do
    begin
      Dec(J, K);
      K := K shr 1;
    end;
    Inc(J, K);
  end;
end;

{ Radix 2, decimation in time, in place. }
procedure FFT(var X: Frame);
var
  Half, Step, Start, K: LongInt;
  T: Complex;
begin
  BitReverse(X);
  Half := 1;
  while Half < N do
  begin
    Step := N div (2 * Half);
    Start := 0;
    while Start < N do
    begin
      for K := 0 to Half - 1 do
      begin
        Multiply(Twiddle[K * Step], X[Start + K + Half], T);
        X[Start + K + Half].Re := X[Start + K].Re - T.Re;
        X[Start + K + Half].Im := X[Start + K].Im - T.Im;
        X[Start + K].Re := X[Start + K].Re + T.Re;
        X[Start + K].Im := X[Start + K].Im + T.Im;
      end;
      Inc(Start, 2 * Half);
    end;
    Half := Half * 2;
  end;
end;

procedure InverseFFT(var X: Frame);
var
  I: LongInt;
begin
  for I := 0 to N - 1 do
    X[I].Im := -X[I].Im;
  FFT(X);
  for I := 0 to N - 1 do
    with X[I] do
    begin
      Re := Re / N;
      Im := -Im / N;
    end;
end;

{ A windowed sinc that cuts off at an eighth of the sampling rate. }
procedure DesignFilter;
var
  I, M: LongInt;
begin
  for I := 0 to Taps - 1 do
  begin
    M := I - Taps div 2;
    if M = 0 then
      Kernel[I] := 0.25
    else
      Kernel[I] := Sin(Pi * M / 4) / (Pi * M);
    Kernel[I] := Kernel[I] * (0.54 - 0.46 * Cos(2 * Pi * I / (Taps - 1)));
  end;
  FillChar(Response, SizeOf(Response), 0);
  for I := 0 to Taps - 1 do
    Response[I].Re := Kernel[I];
  FFT(Response);
end;

{ The tones are taken from the table of twiddle factors. }
procedure Synthesize;
var
  I: LongInt;
begin
  for I := 0 to Samples - 1 do
    Recording[I] := Twiddle[(I * (N div 16)) and (N - 1)].Re
      + Twiddle[(I * (N div 5)) and (N - 1)].Im / 2
      + Twiddle[(I * (N div 3)) and (N - 1)].Re / 4 + Noise;
end;

procedure Welch;
var
  Start, I: LongInt;
begin
  Start := 0;
  while Start + N <= Samples do
  begin
    for I := 0 to N - 1 do
    begin
      Work[I].Re := Recording[Start + I] * Window[I];
      Work[I].Im := 0;
    end;
    FFT(Work);
    for I := 0 to N div 2 do
      Power[I] := Power[I] + Sqr(Work[I].Re) + Sqr(Work[I].Im);
    Inc(Averaged);
    Inc(Start, N div 2);
  end;
end;

{ Overlap and add. }
procedure Filter;
var
  Start, Block, I: LongInt;
begin
  for I := 0 to Samples - 1 do
    Filtered[I] := 0;
  Block := N - Taps + 1;
  Start := 0;
  while Start < Samples do
  begin
    for I := 0 to N - 1 do
    begin
      if (I < Block) and (Start + I < Samples) then
        Work[I].Re := Recording[Start + I]
      else
        Work[I].Re := 0;
      Work[I].Im := 0;
    end;
    FFT(Work);
    for I := 0 to N - 1 do
      Multiply(Work[I], Response[I], Work[I]);
    InverseFFT(Work);
    for I := 0 to N - 1 do
      if Start + I < Samples then
        Filtered[Start + I] := Filtered[Start + I] + Work[I].Re;
    Inc(Start, Block);
  end;
end;

procedure CheckFilter;
var
  I, K: LongInt;
  Sum: Double;
begin
  for I := Taps - 1 to N - 1 do
  begin
    Sum := 0;
    for K := 0 to Taps - 1 do
      Sum := Sum + Kernel[K] * Recording[I - K];
    if Abs(Sum - Filtered[I]) > Worst then
      Worst := Abs(Sum - Filtered[I]);
  end;
end;

function MeanSquare(var S: Signal): Double;
var
  I: LongInt;
  Sum: Double;
begin
  Sum := 0;
  for I := 0 to Samples - 1 do
    Sum := Sum + Sqr(S[I]);
  MeanSquare := Sum / Samples;
end;

procedure ListPeaks;
var
  I: LongInt;
  Amplitude: Double;
begin
  for I := 1 to N div 2 - 1 do
  begin
    Amplitude := 4 * Sqrt(Power[I] / Averaged) / N;
    if (Power[I] > Power[I - 1]) and (Power[I] > Power[I + 1]) and (Amplitude > 0.2) then
      WriteLn('peak in bin ', I:5, ' of amplitude ', Amplitude:9:6);
  end;
end;

begin
  ReadLn(Bits, Frames, Recordings);
  N := 1 shl Bits;
  Samples := N * Frames;
  Seed := 1;
  MakeTables;
  DesignFilter;
  Averaged := 0;
  EnergyIn := 0;
  EnergyOut := 0;
  Worst := 0;
  for R := 1 to Recordings do
  begin
    Synthesize;
    Welch;
    Filter;
    CheckFilter;
    EnergyIn := EnergyIn + MeanSquare(Recording);
    EnergyOut := EnergyOut + MeanSquare(Filtered);
  end;
  ListPeaks;
  WriteLn('power before the filter ', EnergyIn / Recordings:10:6);
  WriteLn('power after the filter  ', EnergyOut / Recordings:10:6);
  if Worst < 1E-9 then
    WriteLn('the fast and the direct convolution agree')
  else
    WriteLn('the convolutions differ by ', Worst:12:9);
end.
