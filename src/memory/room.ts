export const NO_ROOM = "";
export const hasRoomFor = (_: number): boolean => true;
