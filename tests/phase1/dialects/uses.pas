program turbo;
uses crt;
begin
end.
