#!/usr/bin/perl
# Runs an llc, and flips bits in the matching instructions of the AArch64 object that it prints.
# Arguments: MASK VALUE FLIP, in hexadecimal, then the command. Each of the three may be a list with
# commas, for several faults; the first that matches an instruction has it.
use strict;

my ($masks, $values, $flips) = map { [map { hex } split /,/] } splice @ARGV, 0, 3;
open my $llc, '-|:raw', @ARGV or die "$ARGV[0]: $!";
my $object = do { local $/; <$llc> };
close $llc;
kill $? & 127, $$ if $? & 127;
my $status = $? >> 8;

if ($object =~ /\A\x7fELF/) {
  my ($headers, $sections) = unpack '@40 Q< @60 v', $object;
  for my $section (1 .. $sections - 1) {
    my ($flags, $start, $size) = unpack '@8 Q< @24 Q< Q<', substr $object, $headers + 64 * $section;
    my $executable = $flags & 4;
    for (my $at = $start; $executable && $at + 4 <= $start + $size; $at += 4) {
      my $word = unpack 'V', substr $object, $at, 4;
      my ($fault) = grep { ($word & $masks->[$_]) == $values->[$_] } 0 .. $#$masks;
      substr($object, $at, 4) = pack 'V', $word ^ $flips->[$fault] if defined $fault;
    }
  }
}
binmode STDOUT;
print $object;
exit $status;
