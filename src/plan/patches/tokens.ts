/** What CDKTF leaves in text for a string or list token, and for a number token that was made text. One group. */
export const TOKEN_MARKER = /([$#]\{TfToken\[[\w:.-]{1,256}\]\}|-\d\.\d{1,20}e\+2(?:89|98))/;
